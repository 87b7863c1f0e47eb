import type { Dice } from '@skald/engine/rules';
import type { TacticsCommand } from '../battle/commands';
import { combatantOf, isStanding } from '../battle/roster';
import type { TacticsState } from '../battle/state';
import type { TacticsContent } from '../content/content';
import { pilesOpenTo } from '../loot/collecting';
import { knownAbilityIds } from '../passives/features';
import { isAble } from '../turns/permission';
import { leapsOf } from './escape';
import { heroAction } from './hero-bot';
import { monsterAction } from './monster-bot';
import { byWorth, optionsOf, pursue } from './options';
import { Situation } from './situation';

/**
 * Loot, a move, a free ability, the action, more loot and another move. A bot's turn is stored at once, so this
 * bounds its size, and it ends a turn in which a trigger keeps undoing the move.
 */
const MOST_COMMANDS = 6;
/** Past this many, a free ability would crowd out the action. */
const MOST_BEFORE_FREE = 3;

export function bot(state: TacticsState, content: TacticsContent, random: Dice, played = 0): TacticsCommand {
  const actor = combatantOf(state, state.activeId);
  const endTurn: TacticsCommand = { type: 'end-turn', actorId: actor.id };
  if (!isStanding(actor) || played >= MOST_COMMANDS) return endTurn;
  if (actor.kind === 'hero' && pilesOpenTo(state, actor.teamId).length > 0) {
    return { type: 'collect-loot', actorId: actor.id };
  }
  const situation = new Situation(state, content, actor);
  return situation.runForGoal() ?? act(situation, random, played) ?? withdraw(situation) ?? endTurn;
}

function act(situation: Situation, random: Dice, played: number): TacticsCommand | undefined {
  const { state, content, actor } = situation;
  if (!isAble(content, actor)) return undefined;
  const hasFree =
    played < MOST_BEFORE_FREE &&
    knownAbilityIds(content, actor).some((id) => content.abilities.find(id)?.free);
  const free = hasFree
    ? [...optionsOf(situation, true), ...leapsOf(situation, true)].filter(({ worth }) => worth > 1)
    : [];
  const command = pursue(situation, free.sort(byWorth));
  if (command || state.hasActed) return command;

  return actor.behavior === null ? heroAction(situation) : monsterAction(situation, actor.behavior, random);
}

/** One that has a goal, or has only come closer in this turn, does not back away except out of harm. */
function withdraw(situation: Situation): TacticsCommand | undefined {
  const { state, actor, goal, footing } = situation;
  const isAdvancing = goal.length > 0 || (state.movementSpent > 0 && (!state.hasActed || actor.defending));
  return isAdvancing && footing.groundAt(actor.position) >= 0 ? undefined : situation.takeUpPosition();
}
