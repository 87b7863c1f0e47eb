import { advance, logLine, openBattle, proseOf, Refusal, verifyExport } from '@skald/engine';
import type { Battle, BattleExport, Envelope } from '@skald/engine';
import { INSTALLED_RULESETS, viewOf } from '@skald/server/offline';
import { isBattleId, readExportFile } from '../files';
import { pour, Refused, sayJson } from '../terminal';
import type { ReplayOptions } from './replay-stored';

export async function run(battle: string, options: ReplayOptions): Promise<void> {
  if (isBattleId(battle)) await (await import('./replay-stored.ts')).replayStored(battle, options);
  else await replayFile(readExportFile(battle), options);
}

async function replayFile(file: BattleExport, { version, json }: ReplayOptions): Promise<void> {
  const { verification, content } = verifyExport(INSTALLED_RULESETS, file);
  const envelopes = file.events as readonly Envelope[];
  const [first] = envelopes;
  if (!verification.ok || content instanceof Refusal || !first) {
    throw new Refused(`the file fails verification, so it is not replayed: ${String(verification.reason)}`);
  }
  if (version !== undefined && version > envelopes.length) {
    throw new Refused(`there is no version ${version}: the battle is at version ${envelopes.length}`);
  }

  const { battle, lines } = fold(first, envelopes.slice(1, version), content.compiled);
  if (version === undefined && !json) await pour(lines);
  else sayJson(viewOf(battle));
}

function fold(
  first: Envelope,
  rest: readonly Envelope[],
  content: unknown,
): { battle: Battle; lines: string[] } {
  const lines: string[] = [];
  try {
    const battle = openBattle(INSTALLED_RULESETS, first);
    const ruleset = INSTALLED_RULESETS.pinnedBy(battle);
    for (const envelope of [first, ...rest]) {
      if (envelope !== first) advance(ruleset, battle, envelope);
      lines.push(logLine(envelope.version, proseOf(ruleset, content, battle.state, envelope)));
    }
    return { battle, lines };
  } catch (error) {
    // Until a battle ends it cannot be re-executed, so verification has not vouched for what its events hold.
    throw new Refused(`event ${lines.length + 1} cannot be replayed: ${(error as Error).message}`);
  }
}
