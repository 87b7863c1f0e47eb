import type { Dice } from '@skald/engine/rules';
import type { TacticsCommand } from '../battle/commands';
import { combatantOf, isStanding } from '../battle/roster';
import type { TacticsState } from '../battle/state';
import type { TacticsContent } from '../content/content';
import { pilesOpenTo } from '../loot/collecting';
import { isAble } from '../turns/permission';
import { heroAction } from './hero-bot';
import { BEHAVIORS } from './monster-bot';
import { Situation } from './situation';

/** Every move spends movement and every action is the only one, so a turn always comes to its end. */
export function bot(state: TacticsState, content: TacticsContent, random: Dice): TacticsCommand {
  const actor = combatantOf(state, state.activeId);
  const endTurn: TacticsCommand = { type: 'end-turn', actorId: actor.id };
  if (!isStanding(actor)) return endTurn;
  if (actor.kind === 'hero' && pilesOpenTo(state, actor.teamId).length > 0) {
    return { type: 'collect-loot', actorId: actor.id };
  }

  if (!state.hasActed && isAble(content, actor)) {
    const situation = new Situation(state, content, actor);
    return (
      (actor.behavior === null ? heroAction(situation) : BEHAVIORS[actor.behavior](situation, random)) ??
      endTurn
    );
  }
  // Monsters stand their ground once they have struck; heroes step out of the fire.
  const mayBeInHarm = actor.kind === 'hero' && actor.zoneInstanceIds.length > 0;
  return (mayBeInHarm ? new Situation(state, content, actor).leaveHarm() : undefined) ?? endTurn;
}
