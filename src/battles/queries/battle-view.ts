import { lootDeadlineOf, turnDeadlineOf } from '@skald/engine';
import type { Battle } from '@skald/engine';
import type { WithState } from '../../requests/json-text';

export function viewOf(battle: Battle): WithState {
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
    turnDeadline: timeOf(turnDeadlineOf(battle)),
    lootDeadline: timeOf(lootDeadlineOf(battle)),
    state,
  };
}

function timeOf(deadline: number | null): string | null {
  return deadline === null ? null : new Date(deadline).toISOString();
}
