import type { CommandOf } from '../battle/commands';
import { pointTowards, powerOffers } from '../battle/offers';
import type { DeployedUnit } from '../battle/state';
import { isRushing } from '../movement/allowed-moves';
import { mobilityOf } from '../movement/mobility';
import { isInDanger } from '../movement/travel';
import { OBJECTIVE_REACH } from '../objectives/objectives';
import { mostOf } from '../powers/judge-use';
import type { Effect } from '../rules/traits';
import { distanceBetween, nearestFirst, towards } from '../table/geometry';
import type { Battle } from '../types';
import { bestShot } from './appraisal';
import { objectiveFor } from './goals';

type Details = Pick<CommandOf<'use'>, 'targetId' | 'position'>;

/** The first of the unit's powers that has a use now. None costs anything, so they are not weighed against each other. */
export function bestPower(
  battle: Battle,
  unit: DeployedUnit,
  enemies: readonly DeployedUnit[],
): CommandOf<'use'> | undefined {
  for (const { power, targets } of powerOffers(battle, unit)) {
    const [nearest] = targets;
    const details = nearest && detailsOf(battle, unit, power, nearest, enemies);
    if (details) return { type: 'use', unitId: unit.id, rule: power.rule, ...details };
  }
  return undefined;
}

function detailsOf(
  battle: Battle,
  unit: DeployedUnit,
  power: Effect,
  target: DeployedUnit,
  enemies: readonly DeployedUnit[],
): Details | undefined {
  switch (power.kind) {
    case 'place':
      return stepForward(battle, unit, power, enemies);
    case 'compel':
      return driveOff(battle, target, power);
    case 'activate-again':
      return isWorthRepeating(battle, unit, enemies) ? {} : undefined;
    default:
      return { targetId: target.id };
  }
}

/** Towards the unit's objective, so long as that leaves it free to choose its move. */
function stepForward(
  battle: Battle,
  unit: DeployedUnit,
  power: Effect,
  enemies: readonly DeployedUnit[],
): Details | undefined {
  if (power.when.moves?.includes('advance') === false && !isRushing(battle)) return undefined;
  const goal = (objectiveFor(battle, unit, enemies, Infinity) ?? enemies[0])?.position;
  if (!goal || distanceBetween(unit.position, goal) <= OBJECTIVE_REACH) return undefined;
  const position = pointTowards(battle, unit, power, goal);
  return position && !isInDanger(battle.state.table, position) ? { position } : undefined;
}

/** Away from the objective that the enemy is nearest to. */
function driveOff(battle: Battle, enemy: DeployedUnit, power: Effect): Details | undefined {
  const [objective] = nearestFirst(enemy.position, battle.state.objectives);
  const position =
    objective &&
    pointTowards(battle, enemy, power, towards(enemy.position, objective.position, -mostOf(power)));
  return position && { targetId: enemy.id, position };
}

/** Once it has something to attack, or has no later round to wait for. */
function isWorthRepeating(battle: Battle, unit: DeployedUnit, enemies: readonly DeployedUnit[]): boolean {
  const { round, rounds } = battle.state;
  const reach = mobilityOf(battle, unit, 'charge').allowance;
  const canCharge = enemies.some(({ position }) => distanceBetween(unit.position, position) <= reach);
  return round === rounds || canCharge || bestShot(battle, unit, unit.position, enemies) !== undefined;
}
