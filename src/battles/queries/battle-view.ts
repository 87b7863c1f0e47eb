import { turnDeadlineOf } from '@skald/engine';
import type { Battle } from '@skald/engine';
import type { WithState } from '../../requests/json-text';

export function viewOf(battle: Battle): WithState {
  const { battleId, ruleset, rulesVersion, practice, metadata, contentHash, version, hash, state } = battle;
  const fork = battle.fork && { parentId: battle.fork.parentId, parentVersion: battle.fork.parentVersion };
  const deadline = turnDeadlineOf(battle);
  const turnDeadline = deadline === null ? null : new Date(deadline).toISOString();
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
    turnDeadline,
    state,
  };
}
