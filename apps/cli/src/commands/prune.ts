import { plural } from '@skald/engine';
import {
  BattleEraser,
  Erasures,
  ExportBattle,
  isGone,
  OPERATOR,
  readDto,
  Time,
  Webhooks,
} from '@skald/server';
import type { Workbench } from '@skald/server';
import type { Command } from 'commander';
import { Archive } from '../archive';
import { EXIT } from '../exit-codes';
import type { JsonOption, StoreOptions } from '../flags';
import { rulesetsFrom } from '../rulesets';
import { withExistingStore } from '../store';
import { listBattles, whyNot } from '../stored-battles';
import type { ListedBattle } from '../stored-battles';
import { Refused, say, sayJson, withProgress } from '../terminal';

type Options = StoreOptions &
  JsonOption & { readonly before: string; readonly archive?: string; readonly dryRun?: boolean };

class PruneDto {
  @Time({ required: true })
  readonly before!: string;
}

interface Pruning {
  readonly pruned: { battleId: string; file: string }[];
  readonly failures: { battleId: string; reason: string }[];
}

export async function run(options: Options, command: Command): Promise<void> {
  const { archive: folder, dryRun, json } = options;
  const { before } = readDto(PruneDto, 'query', { before: options.before });
  if (dryRun) {
    const battles = await withExistingStore(options, (bench) => closedBefore(bench, before));
    if (json) sayJson({ battles });
    else {
      const lines = battles.map(
        ({ battleId, ruleset, closedAt }) => `${battleId}  ${String(closedAt)}  ${ruleset}`,
      );
      say(lines, `${plural(battles.length, 'battle')} would be pruned.`);
    }
    return;
  }
  if (folder === undefined) command.error('error: give --archive <folder>, or --dry-run');

  const rulesets = await rulesetsFrom(options);
  const { pruned, failures } = await withExistingStore(options, async (bench) =>
    prune(bench, await Archive.open(folder, rulesets), await closedBefore(bench, before)),
  );
  process.exitCode = failures.length === 0 ? EXIT.success : EXIT.failure;
  if (json) sayJson({ pruned, failures });
  else {
    say(
      failures.map(({ battleId, reason }) => `${battleId} is kept: ${reason}`),
      `Pruned ${plural(pruned.length, 'battle')} into ${folder}${failures.length > 0 ? `, and kept ${failures.length}` : ''}.`,
    );
  }
}

/** Oldest first. */
async function closedBefore(bench: Workbench, time: string): Promise<ListedBattle[]> {
  const closed = await listBattles(bench, { closed: 'true', to: time });
  return closed.filter(({ closedAt = '' }) => Date.parse(closedAt) < Date.parse(time)).reverse();
}

async function prune(bench: Workbench, archive: Archive, battles: readonly ListedBattle[]): Promise<Pruning> {
  const [eraser, erasures, webhooks] = [bench.get(BattleEraser), bench.get(Erasures), bench.get(Webhooks)];
  const behind = (await webhooks.list()).filter(({ lag }) => lag > 0);
  // A prune that was killed may have left one half done.
  await erasures.finishDue();
  const pruning: Pruning = { pruned: [], failures: [] };
  await withProgress('battles', battles.length, async (onProgress) => {
    for (const [index, { battleId }] of battles.entries()) {
      try {
        const waiting = await webhooks.awaiting(behind, battleId);
        if (waiting) throw new Refused(`webhook ${waiting.webhookId} has not been given its events yet`);
        const pieces = await bench.queries.execute(new ExportBattle(OPERATOR, battleId));
        const { file, hash } = await archive.keep(battleId, pieces);
        await eraser.erase(battleId, hash);
        pruning.pruned.push({ battleId, file });
      } catch (error) {
        // Someone else has just erased it.
        if (!isGone(error)) pruning.failures.push({ battleId, reason: whyNot(error) });
      }
      onProgress(index + 1);
    }
  });
  await erasures.forgotten();
  return pruning;
}
