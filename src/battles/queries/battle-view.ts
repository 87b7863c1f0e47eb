import {
  deadlineOf,
  deadlinesOf,
  lootDeadlineOf,
  turnDeadlineOf,
  waitingFor,
  WHOLE_TRUTH,
} from '@skald/engine';
import type { Battle } from '@skald/engine';
import type { WithState } from '../../requests/json-text';

/** `seatId` is the team of the seat that asks. */
export function viewOf(battle: Battle, seatId?: string): WithState {
  const { battleId, ruleset, rulesVersion, practice, metadata, contentHash, version, hash, state } = battle;
  const fork = battle.fork && { parentId: battle.fork.parentId, parentVersion: battle.fork.parentVersion };
  return {
    battleId,
    ruleset,
    rulesVersion,
    practice,
    metadata,
    contentHash,
    fork,
    version,
    hash,
    ...(battle.hasSecrets && { view: battle.audience ?? WHOLE_TRUTH }),
    waitingFor: waitingFor(state),
    turnDeadline: timeOf(deadlineOf(battle, seatId) ?? turnDeadlineOf(battle)),
    ...(battle.waits && {
      deadlines: Object.fromEntries(
        deadlinesOf(battle).map(({ teamId, deadline }) => [teamId, timeOf(deadline)]),
      ),
    }),
    lootDeadline: timeOf(lootDeadlineOf(battle)),
    state,
  };
}

function timeOf(deadline: number | null): string | null {
  return deadline === null ? null : new Date(deadline).toISOString();
}
