import type { Battle } from '@skald/engine';
import { Problem } from '../../http/problem';
import type { BattleHead } from '../live/live-battles';
import type { BattleHistory } from './battle-history';
import type { BattleLog } from './battle-log';
import { parseEnvelope } from './replay';

export function requireVersion({ version: latest }: Pick<Battle, 'version'>, version: number): void {
  if (version <= latest) return;
  throw new Problem(
    404,
    'version-not-found',
    `there is no version ${version}: the battle is at version ${latest}`,
  );
}

/** The battle at the end of the command that `version` is part of, which is the nearest place to play on from. */
export async function forkPoint(
  { log, history }: { log: BattleLog; history: BattleHistory },
  head: BattleHead,
  version: number,
): Promise<Battle> {
  requireVersion(head, version);
  const { battle } = await history.seek(head.battleId, await endOfCommand(log, head, version));
  if (battle.state.status === 'active') return battle;
  throw new Problem(422, 'battle-ended', `the fight is over by the end of the command at version ${version}`);
}

async function endOfCommand(log: BattleLog, head: BattleHead, version: number): Promise<number> {
  for await (const page of log.pages(head.battleId, version, head.version)) {
    const next = page.find(({ data }) => parseEnvelope(data)?.command);
    if (next) return next.version - 1;
  }
  return head.version;
}
