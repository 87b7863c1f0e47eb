import { pick } from '@skald/engine/rules';
import type { Dice } from '@skald/engine/rules';
import { enemiesOf, isDeployed, unitsToPlay } from '../battle/state';
import type { DeployedUnit, Unit } from '../battle/state';
import { deploysLast } from '../deployment/placement';
import { CONTACT } from '../melee/charge-route';
import { mobilityOf } from '../movement/mobility';
import { distanceBetween } from '../table/geometry';
import type { Battle } from '../types';

/** Only so many are compared, so that a turn costs little more with a hundred units than with ten. */
const UNITS_COMPARED = 6;
/** More than any unit's speed, so that every unit in a fight goes before every unit that is not. */
const IN_A_FIGHT = 1000;

/** The unit to place or activate. */
export function nextUnit(battle: Battle, random: Dice): Unit {
  const units = unitsToPlay(battle.state);
  // Shaken units go last: rallying gains nothing from being early.
  // So do riders, whose transports may take them nearer first, and units that gain by deploying last.
  const isPlacing = battle.state.phase === 'deployment';
  const steady = units.filter(
    (unit) => !unit.shaken && unit.transportId === null && !(isPlacing && deploysLast(battle, unit)),
  );
  const drawn = pick(random, steady.length > 0 ? steady : units);
  if (steady.length < 2 || !isDeployed(drawn)) return drawn;

  const enemies = enemiesOf(battle.state, drawn);
  const start = steady.indexOf(drawn);
  const compared = [...steady.slice(start), ...steady.slice(0, start)].slice(0, UNITS_COMPARED);
  let best: Unit = drawn;
  let highest = -Infinity;
  for (const unit of compared.filter(isDeployed)) {
    const urgency = urgencyOf(battle, unit, enemies);
    if (urgency > highest) [best, highest] = [unit, urgency];
  }
  return best;
}

/**
 * A unit within a charge of an enemy that has yet to act strikes before it is struck. Of the rest the slowest go
 * first, since a fast unit gains most from seeing where the enemy has gone.
 */
function urgencyOf(battle: Battle, unit: DeployedUnit, enemies: readonly DeployedUnit[]): number {
  const reach = mobilityOf(battle, unit, 'charge').allowance + CONTACT;
  const isInFight = enemies.some(
    ({ activated, position }) => !activated && distanceBetween(unit.position, position) <= reach,
  );
  return (isInFight ? IN_A_FIGHT : 0) - reach;
}
