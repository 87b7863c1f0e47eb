import type { DeployedUnit, Objective, WargameState } from '../battle/state';
import { clamp } from '../numbers';
import { OBJECTIVE_REACH, unitsAt } from '../objectives/objectives';
import { distanceBetween, snap } from '../table/geometry';
import type { Point, Table } from '../table/table';
import type { Battle } from '../types';

/** What an objective that needs no more help costs to pick, in inches of marching. */
const PER_FRIEND = 14;
const ALREADY_SAFE = 16;
const TOO_FAR = 100;
/** An enemy this near can take an objective in one move. */
const THREAT_RANGE = 15;
/** In the last round, how many times more it is worth to hurt a unit at an objective. */
const HOLDER_AT_THE_END = 3;

/**
 * The objective that a unit should make for or stay on: a near one that its side has not secured.
 * `march` is how far the unit can still go in the game.
 */
export function objectiveFor(
  battle: Battle,
  unit: DeployedUnit,
  enemies: readonly DeployedUnit[],
  march: number,
): Objective | undefined {
  const { state } = battle;
  const isLastRound = state.round === state.rounds;
  const reachOf = ({ activated, shaken }: DeployedUnit): number =>
    isLastRound && (activated || shaken) ? OBJECTIVE_REACH : THREAT_RANGE;
  let best: Objective | undefined;
  let lowest = Infinity;
  for (const objective of state.objectives) {
    const gap = Math.max(0, distanceBetween(unit.position, objective.position) - OBJECTIVE_REACH);
    if (gap >= lowest) continue;
    const present = unitsAt(battle, objective).filter(({ id }) => id !== unit.id);
    const friends = present.filter(({ teamId }) => teamId === unit.teamId).length;
    const isSafe =
      objective.teamId === unit.teamId &&
      !enemies.some((enemy) => distanceBetween(enemy.position, objective.position) <= reachOf(enemy));
    const cost =
      gap +
      PER_FRIEND * Math.max(0, 2 * friends - present.length) +
      (isSafe ? ALREADY_SAFE : 0) +
      (gap > march ? TOO_FAR : 0);
    if (cost < lowest) [best, lowest] = [objective, cost];
  }
  return best;
}

/** What harm to this enemy is multiplied by: at the end, only those that hold or contest something matter much. */
export function priorityOf({ round, rounds, objectives }: WargameState, enemy: DeployedUnit): number {
  const isHolder =
    round === rounds &&
    !enemy.shaken &&
    objectives.some(({ position }) => distanceBetween(position, enemy.position) <= OBJECTIVE_REACH);
  return isHolder ? HOLDER_AT_THE_END : 1;
}

/** A point in safe cover from which the objective can be held, if there is one. */
export function shelterAt({ terrain }: Table, { position }: Objective): Point | undefined {
  return terrain
    .filter(({ cover, dangerous, impassable }) => cover && !dangerous && !impassable)
    .map(({ x, y, width, height }) =>
      snap({ x: clamp(position.x, x, x + width), y: clamp(position.y, y, y + height) }),
    )
    .find((point) => distanceBetween(point, position) <= OBJECTIVE_REACH);
}
