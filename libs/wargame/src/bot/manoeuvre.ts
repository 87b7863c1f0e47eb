import type { WargameCommand } from '../battle/commands';
import type { DeployedUnit, Objective } from '../battle/state';
import { CONTACT } from '../melee/charge-route';
import { moveObstacle, shootsAfterRush } from '../movement/allowed-moves';
import { approach } from '../movement/approach';
import { mobilityOf } from '../movement/mobility';
import { endOf } from '../movement/route';
import { OBJECTIVE_REACH } from '../objectives/objectives';
import { distanceBetween, towards } from '../table/geometry';
import { standsInCover } from '../table/sight';
import type { Point } from '../table/table';
import type { Battle } from '../types';
import { bestShot, exchangeOf } from './appraisal';
import { chargeOrder } from './charge-order';
import { Exposure } from './exposure';
import { objectiveFor, priorityOf, shelterAt } from './goals';
import { spotsBeside, staysAboard } from './rides';
import { hasTooManyRules } from './rule-load';
import { meleeHarmOf } from './worth';

// Ground is weighed against the wounds of an ordinary unit at these rates.
const ON_OBJECTIVE = 0.5;
const ON_OBJECTIVE_AT_THE_END = 20;
const IN_COVER = 0.3;
const PER_INCH = 0.12;
/** An objective that the rounds left are too few to reach. */
const OUT_OF_REACH = 3;
/** The share of a rush that a unit counts on in later rounds, since terrain and units get in the way. */
const SURE_PACE = 0.5;
/** How much a loss that may come counts beside one that is dealt now. */
const CAUTION = 0.6;
const CHARGES_TRIED = 2;
/** The inches between the points that are tried for stopping short of a charge. */
const STAND_OFF_STEP = 2;

/** The move or charge that gains most in ground and wounds for what it risks, or nothing if holding does. */
export function manoeuvre(
  battle: Battle,
  unit: DeployedUnit,
  enemies: readonly DeployedUnit[],
): WargameCommand | undefined {
  const { state } = battle;
  const { id: unitId, position: from } = unit;
  if (hasTooManyRules(battle, unit)) return undefined;
  const moves = { advance: mobilityOf(battle, unit, 'advance'), rush: mobilityOf(battle, unit, 'rush') };
  const roundsLeft = state.rounds - state.round;
  const objective = objectiveFor(battle, unit, enemies, (roundsLeft + 1) * moves.rush.allowance);
  const goal = (objective ?? enemies[0])?.position;
  if (!goal || staysAboard(battle, unit, goal)) return undefined;
  const isRiding = unit.transportId !== null;
  const modes = (['advance', 'rush'] as const).filter((mode) => !moveObstacle(battle, unit, mode));
  const shootsAfter = { advance: true, rush: shootsAfterRush(battle, unit) !== undefined };
  const exposure = new Exposure(battle, unit, enemies);
  const progressAt = groundWorth(objective, goal, roundsLeft, SURE_PACE * moves.rush.allowance);
  const groundAt = (point: Point): number =>
    progressAt(point) + (standsInCover(state.table, point) ? IN_COVER : 0);
  const shotFrom = (point: Point): number => bestShot(battle, unit, point, enemies)?.worth ?? 0;

  let best: WargameCommand | undefined;
  let highest = isRiding ? -Infinity : groundAt(from) + shotFrom(from) - CAUTION * exposure.at(from);
  const isThere = objective && distanceBetween(from, goal) <= OBJECTIVE_REACH;
  const shelter =
    objective && !(isThere && standsInCover(state.table, from))
      ? shelterAt(state.table, objective)
      : undefined;
  const aims = isThere ? [shelter] : [goal, shelter, standOff(exposure, from, goal, moves.rush.allowance)];
  if (isRiding) aims.push(...spotsBeside(from));
  for (const aim of aims.filter((point) => point !== undefined)) {
    for (const mode of modes) {
      const route = approach(state, { unit, from, mobility: moves[mode] }, aim);
      if (!route) continue;
      const end = endOf(route);
      // A way round a wall may lead away at first, so any step that was found counts for a little.
      const least = isThere ? -Infinity : progressAt(from) + route.distance / 100;
      const worth =
        Math.max(groundAt(end), least) + (shootsAfter[mode] ? shotFrom(end) : 0) - CAUTION * exposure.at(end);
      if (worth > highest) [best, highest] = [{ type: 'move', unitId, mode, path: route.path }, worth];
      // A rush would get no further.
      if (distanceBetween(end, aim) === 0) break;
    }
  }

  if (moveObstacle(battle, unit, 'charge')) return best;
  const mobility = mobilityOf(battle, unit, 'charge');
  const chargeWorth = (target: DeployedUnit): number => {
    const exchange = exchangeOf(battle, unit, target, distanceBetween(from, target.position));
    const { dealt, answer } = exchange;
    const end = towards(target.position, from, CONTACT);
    return (
      meleeHarmOf(target, dealt, answer) * priorityOf(state, target) -
      meleeHarmOf(unit, answer, dealt) +
      groundAt(target.position) -
      CAUTION * exposure.afterCharge(end, target, exchange)
    );
  };
  const charges = enemies
    .filter(
      ({ position, aloft }) => !aloft && distanceBetween(from, position) <= mobility.allowance + CONTACT,
    )
    .map((target) => ({ target, worth: chargeWorth(target) }))
    .filter(({ target, worth }) => worth > highest && !hasTooManyRules(battle, target))
    .sort((a, b) => b.worth - a.worth);
  for (const { target } of charges.slice(0, CHARGES_TRIED)) {
    const order = chargeOrder(state, unit, target, mobilityOf(battle, unit, 'charge', target));
    if (order) return order;
  }
  return best;
}

/** When a rush for the goal would invite a charge: the furthest point on that line that does not, if need be behind. */
function standOff(exposure: Exposure, from: Point, goal: Point, rush: number): Point | undefined {
  const furthest = Math.min(rush, distanceBetween(from, goal));
  for (let inches = furthest; inches >= -rush; inches -= STAND_OFF_STEP) {
    const point = towards(from, goal, inches);
    if (!exposure.invitesCharge(point)) return inches === furthest ? undefined : point;
  }
  return undefined;
}

function groundWorth(
  objective: Objective | undefined,
  goal: Point,
  roundsLeft: number,
  pace: number,
): (point: Point) => number {
  return (point) => {
    const gap = distanceBetween(point, goal) - OBJECTIVE_REACH;
    if (!objective) return -PER_INCH * Math.max(0, gap);
    // Only who holds it at the end counts, so being there early is worth less.
    if (gap <= 0) return roundsLeft === 0 ? ON_OBJECTIVE_AT_THE_END : ON_OBJECTIVE / roundsLeft;
    if (roundsLeft === 0) return 0;
    return -PER_INCH * gap - (gap > roundsLeft * pace ? OUT_OF_REACH : 0);
  };
}
