import { hasLeap } from '../abilities/effect-definition';
import { planAction } from '../abilities/plan';
import { readyAbility } from '../abilities/repertoire';
import { isRefusal } from '../battle/refusals';
import { cellsWithin, distance } from '../grid/grid';
import type { Cell } from '../grid/grid';
import { knownAbilityIds } from '../passives/features';
import type { Option } from './options';
import type { Situation } from './situation';

/** Of the best cells, so many are checked for a way there. */
const MOST_TRIED = 12;
const WORTH_OF_A_STEP = 1.5;

/** For each ability that leaps to a cell, the leap that gains most on walking: away from danger, or towards its goal. */
export function leapsOf(situation: Situation, areFree = false): Option[] {
  const { content, state, actor, footing, goal, movement } = situation;
  const isRunning = goal.length > 0 && !situation.isOnGoal;
  return knownAbilityIds(content, actor).flatMap((abilityId): Option[] => {
    const { target, effects = [], free = false } = content.abilities.find(abilityId) ?? {};
    if (target !== 'cell' || free !== areFree || !hasLeap(effects)) return [];
    const action = readyAbility(situation, actor, abilityId);
    if (isRefusal(action) || !(isRunning || footing.mayGainByMoving)) return [];

    const toGo = (from: Cell): number => Math.min(...goal.map((cell) => distance(cell, from)));
    const walking = isRunning
      ? -WORTH_OF_A_STEP * toGo(actor.position)
      : footing.worthOfEndingAt(situation.bestStop());
    const worthAt = (cell: Cell): number =>
      2 * Math.min(0, footing.groundAt(cell)) -
      (isRunning ? WORTH_OF_A_STEP * toGo(cell) : footing.riskAt(cell, Math.floor(movement / 2)));
    const best = cellsWithin(state.grid, actor.position, action.range)
      .filter((cell) => !footing.isDeadly(cell))
      .map((position) => ({
        command: { type: 'use-ability', actorId: actor.id, abilityId, position } as const,
        worth: worthAt(position) - walking,
      }))
      .sort((a, b) => b.worth - a.worth)
      .slice(0, MOST_TRIED)
      .find(({ command }) => !isRefusal(planAction(situation, actor, command)));
    return best ? [{ ...best, action, subject: actor, stop: situation.here, footing: 0 }] : [];
  });
}
