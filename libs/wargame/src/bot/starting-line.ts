import { isInGame, teamIndexOf } from '../battle/state';
import type { Unit } from '../battle/state';
import { zoneOf } from '../deployment/zones';
import { CONTACT } from '../melee/charge-route';
import { mobilityOf } from '../movement/mobility';
import type { Point } from '../table/table';
import type { Battle } from '../types';

/** Room for the placement to be nudged by a friend or by terrain, in inches. */
const MARGIN = 1;

/** The point, drawn back towards the unit's own edge until no charge from the enemy's zone reaches it. */
export function behindStartingLine(battle: Battle, unit: Unit, { x, y }: Point): Point {
  const { table, units } = battle.state;
  const charges = units
    .filter((other) => other.teamId !== unit.teamId && isInGame(other))
    .map((enemy) => mobilityOf(battle, enemy, 'charge').allowance);
  const reach = Math.max(0, ...charges) + CONTACT + MARGIN;
  const isLow = teamIndexOf(battle.state, unit) === 0;
  const zone = zoneOf(table, isLow ? 1 : 0);
  const back = (wanted: number, start: number, depth: number): number =>
    isLow ? Math.min(wanted, start - reach) : Math.max(wanted, start + depth + reach);
  return table.width >= table.height
    ? { x, y: back(y, zone.y, zone.height) }
    : { x: back(x, zone.x, zone.width), y };
}
