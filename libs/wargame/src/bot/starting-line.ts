import { isInGame, teamIndexOf } from '../battle/state';
import type { Unit } from '../battle/state';
import { zoneOf } from '../deployment/zones';
import { CONTACT } from '../melee/charge-route';
import { mobilityOf } from '../movement/mobility';
import type { Point } from '../table/table';
import type { Battle } from '../types';
import { exchangeOf } from './appraisal';

/** Room for the placement to be nudged by a friend or by terrain, in inches. */
const NUDGE_ROOM = 1;
/** Only the fastest are weighed, so that a deployment costs little more with a hundred units than with ten. */
const CHARGERS_WEIGHED = 6;
/** The share of a unit's wounds that a charge must take to be worth losing ground for. */
const CRIPPLING = 0.75;

/** The point, drawn back towards the unit's own edge until no crippling charge from the enemy's zone reaches it. */
export function behindStartingLine(battle: Battle, unit: Unit, { x, y }: Point): Point {
  const { table, units } = battle.state;
  const charger = units
    .filter((other) => other.teamId !== unit.teamId && isInGame(other))
    .map((enemy) => ({ enemy, allowance: mobilityOf(battle, enemy, 'charge').allowance }))
    .sort((a, b) => b.allowance - a.allowance)
    .slice(0, CHARGERS_WEIGHED)
    .find(({ enemy }) => exchangeOf(battle, enemy, unit).dealt >= CRIPPLING * unit.woundsLeft);
  if (!charger) return { x, y };

  const reach = charger.allowance + CONTACT + NUDGE_ROOM;
  const isLow = teamIndexOf(battle.state, unit) === 0;
  const zone = zoneOf(table, isLow ? 1 : 0);
  const back = (wanted: number, start: number, depth: number): number =>
    isLow ? Math.min(wanted, start - reach) : Math.max(wanted, start + depth + reach);
  return table.width >= table.height
    ? { x, y: back(y, zone.y, zone.height) }
    : { x: back(x, zone.x, zone.width), y };
}
