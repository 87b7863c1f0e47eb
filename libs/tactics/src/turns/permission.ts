import { Refusal } from '@skald/engine/rules';
import type { Board } from '../battle/fight';
import type { TacticsRefusal } from '../battle/refusals';
import { isStanding, lookUpCombatant } from '../battle/roster';
import type { Combatant, TacticsState } from '../battle/state';
import { statusThat } from '../statuses/modifiers';

export const BATTLE_ENDED: TacticsRefusal = new Refusal('battle-ended', 'the battle has ended');

/** The combatant of that id, if the turn is its own. */
export function turnTaker(state: TacticsState, actorId: string): Combatant | TacticsRefusal {
  if (state.status === 'ended') return BATTLE_ENDED;
  const actor = lookUpCombatant(state, actorId);
  if (actor instanceof Refusal || actorId === state.activeId) return actor;
  return new Refusal('not-your-turn', `it is the turn of ${state.activeId ?? 'nobody'}, not of ${actorId}`);
}

export function refuseFallen(actor: Combatant): TacticsRefusal | undefined {
  return isStanding(actor)
    ? undefined
    : new Refusal('cannot-act', `${actor.id} is out of the fight; end its turn`);
}

/** Refuses the active combatant its one action. */
export function refuseAction({ state, content }: Board, actor: Combatant): TacticsRefusal | undefined {
  if (state.hasActed) return new Refusal('already-acted', `${actor.id} has used this turn's action`);
  const statusId = statusThat(content, actor, 'preventsActions');
  return statusId === undefined
    ? refuseFallen(actor)
    : new Refusal('cannot-act', `${actor.id} cannot act while ${statusId}`);
}

export function canAct({ state, content }: Board, actor: Combatant): boolean {
  return !state.hasActed && isStanding(actor) && statusThat(content, actor, 'preventsActions') === undefined;
}
