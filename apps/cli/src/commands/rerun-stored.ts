import { plural } from '@skald/engine';
import type { RerunReport } from '@skald/engine';
import { OPERATOR, RerunBattle } from '@skald/server';
import type { Patch } from '@skald/server';
import { EXIT } from '../exit-codes';
import type { JsonOption, StoreOptions } from '../flags';
import type { ChosenPatch, PatchOptions } from '../patch';
import { describeInShort } from '../rerun-prose';
import { withExistingStore } from '../store';
import { listBattles, whyNot } from '../stored-battles';
import { say, sayJson, withProgress } from '../terminal';

export type RerunOptions = StoreOptions &
  JsonOption &
  PatchOptions & { readonly all?: boolean; readonly practice?: string };

export function rerunStored(battleId: string, patch: Patch, options: StoreOptions): Promise<RerunReport> {
  return withExistingStore(options, ({ queries }) =>
    queries.execute(new RerunBattle(OPERATOR, battleId, patch)),
  );
}

export async function rerunStore({ patch, rulesetIds }: ChosenPatch, options: RerunOptions): Promise<void> {
  const differing: RerunReport[] = [];
  const failures: { battleId: string; reason: string }[] = [];
  const battles = await withExistingStore(options, async (bench) => {
    const listed = await listBattles(bench, { status: 'ended', practice: options.practice });
    const ended = listed.filter(({ ruleset }) => rulesetIds?.includes(ruleset) ?? true);
    await withProgress('battles', ended.length, async (onProgress) => {
      for (const [index, { battleId }] of ended.toReversed().entries()) {
        try {
          const report = await bench.queries.execute(new RerunBattle(OPERATOR, battleId, patch));
          if (report.differs) differing.push(report);
        } catch (error) {
          failures.push({ battleId, reason: whyNot(error) });
        }
        onProgress(index + 1);
      }
    });
    return ended.length;
  });

  const otherOutcomes = differing.filter(({ outcomeDiffers }) => outcomeDiffers).length;
  process.exitCode = failures.length === 0 ? EXIT.success : EXIT.failure;
  if (options.json) {
    sayJson({ battles, differ: differing.length, otherOutcomes, reruns: differing, failures });
    return;
  }
  say(
    differing.map((report) => `${report.battleId}: ${describeInShort(report)}`),
    failures.flatMap(({ battleId, reason }) => `${battleId} could not be rerun: ${reason}`.split('\n')),
    `${plural(battles, 'battle')}: ${differing.length} would differ, ${otherOutcomes} with another outcome${failures.length > 0 ? `; ${failures.length} could not be rerun` : ''}.`,
  );
}
