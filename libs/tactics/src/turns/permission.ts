import { Refusal } from '@skald/engine/rules';
import type { TacticsCommand } from '../battle/commands';
import type { Board } from '../battle/board';
import { lookUpCombatant } from '../battle/look-up';
import { isRefusal } from '../battle/refusals';
import type { TacticsRefusal } from '../battle/refusals';
import { isStanding } from '../battle/roster';
import type { Combatant, TacticsState } from '../battle/state';
import type { TacticsContent } from '../content/content';
import { statusThat } from '../statuses/modifiers';

export const BATTLE_ENDED: TacticsRefusal = new Refusal('battle-ended', 'the battle has ended');

/** The combatant of that id, if the turn is its own. */
export function turnTaker(state: TacticsState, actorId: string): Combatant | TacticsRefusal {
  if (state.status === 'ended') return BATTLE_ENDED;
  const actor = lookUpCombatant(state, actorId);
  if (isRefusal(actor) || actorId === state.activeId) return actor;
  return new Refusal('not-your-turn', `it is the turn of ${state.activeId ?? 'nobody'}, not of ${actorId}`);
}

export function refuseFallen(actor: Combatant): TacticsRefusal | undefined {
  return isStanding(actor)
    ? undefined
    : new Refusal('cannot-act', `${actor.id} is out of the fight; end its turn`);
}

/** Refuses the active combatant its one action, which a free ability does not need. */
export function refuseAction(
  { state, content }: Board,
  actor: Combatant,
  command: TacticsCommand,
): TacticsRefusal | undefined {
  const isFree =
    command.type === 'use-ability' && content.abilities.find(command.abilityId.toLowerCase())?.free;
  if (state.hasActed && !isFree) {
    return new Refusal('already-acted', `${actor.id} has used this turn's action`);
  }
  const statusId = statusThat(content, actor, 'preventsActions');
  return statusId === undefined
    ? refuseFallen(actor)
    : new Refusal('cannot-act', `${actor.id} cannot act while ${statusId}`);
}

/** Whether it could act if it had an action to spend. */
export function isAble(content: TacticsContent, actor: Combatant): boolean {
  return isStanding(actor) && statusThat(content, actor, 'preventsActions') === undefined;
}
