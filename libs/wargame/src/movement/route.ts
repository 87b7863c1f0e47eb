import type { Unit, WargameState } from '../battle/state';
import { refuse } from '../refusals';
import type { Obstacle } from '../refusals';
import type { Effect } from '../rules/traits';
import { HINDRANCES } from '../rules/vocabulary';
import type { Hindrance } from '../rules/vocabulary';
import { contains, crosses, distanceBetween, passesNear, snap } from '../table/geometry';
import { isOnTable, showInches, showPoint } from '../table/table';
import type { Point, Table } from '../table/table';
import type { Mobility } from './mobility';

/** Units end at least this far apart, and pass no nearer to enemies. */
export const UNIT_SPACING = 1;
export const DIFFICULT_ALLOWANCE = 6;
/** A sum of square roots can be a hair over a length that it equals. */
const ROUNDING = 1e-9;

/** A move that the rules allow. */
export interface Route {
  readonly mobility: Mobility;
  readonly from: Point;
  readonly path: Point[];
  readonly distance: number;
  /** How far it could have gone over this ground. */
  readonly allowance: number;
  readonly isDangerous: boolean;
  /** The rules that it could not have been made so without. */
  readonly eased: readonly Effect[];
}

export type Ground = Pick<WargameState, 'table' | 'units'>;

export interface Journey {
  readonly unit: Unit;
  readonly from: Point;
  readonly mobility: Mobility;
  readonly charged?: Unit;
}

/** What keeps a unit from standing at a point, if anything. */
export function obstacleAt({ table, units }: Ground, unit: Unit, point: Point): Obstacle | undefined {
  if (!isOnTable(table, point)) return offTable(table, point);
  if (unit.aloft) return undefined;
  if (table.terrain.some((piece) => piece.impassable && contains(piece, point))) {
    return () => refuse('impassable-terrain', `${showPoint(point)} is in impassable terrain`);
  }
  const neighbour = units.find(
    ({ id, position, aloft }) =>
      position !== null &&
      !aloft &&
      Math.abs(position.x - point.x) <= UNIT_SPACING &&
      distanceBetween(position, point) < UNIT_SPACING &&
      id !== unit.id,
  );
  return (
    neighbour &&
    (() => refuse('too-close', `${showPoint(point)} is less than ${UNIT_SPACING}" from ${neighbour.id}`))
  );
}

export function traceRoute(state: Ground, journey: Journey, path: Point[]): Route | Obstacle {
  const { unit, from, mobility } = journey;
  const blocked = obstacleAt(state, unit, path.at(-1) ?? from);
  if (blocked) return blocked;

  const eased: Effect[] = [];
  const met = { difficult: false, dangerous: false, impassable: false };
  let distance = 0;
  let start = from;
  for (const end of path) {
    if (!isOnTable(state.table, end)) return offTable(state.table, end);
    distance += distanceBetween(start, end);
    for (const piece of state.table.terrain) {
      if (!(piece.difficult || piece.dangerous || piece.impassable) || !crosses(piece, start, end)) continue;
      for (const hindrance of HINDRANCES.filter((each) => piece[each])) {
        const rule = ruleAgainst(mobility, hindrance);
        if (!rule) met[hindrance] = true;
        else if (!eased.includes(rule)) eased.push(rule);
      }
    }
    if (met.impassable) {
      return () => refuse('impassable-terrain', `the way to ${showPoint(end)} crosses impassable terrain`);
    }
    const passed = unitPassed(state, journey, start, end);
    if (passed && !mobility.passesOverUnits) {
      return () =>
        refuse(
          'too-close',
          `the way to ${showPoint(end)} passes less than ${UNIT_SPACING}" from ${passed.id}`,
        );
    }
    if (passed && mobility.passesOverUnits && !eased.includes(mobility.passesOverUnits)) {
      eased.push(mobility.passesOverUnits);
    }
    start = end;
  }

  const isSlowed = met.difficult && mobility.allowance > DIFFICULT_ALLOWANCE;
  const allowance = isSlowed ? DIFFICULT_ALLOWANCE : mobility.allowance;
  if (distance > allowance + ROUNDING) {
    const where = isSlowed ? ' through difficult terrain' : '';
    return () =>
      refuse(
        'too-far',
        `the path is ${showInches(distance)} long, and ${unit.id} may move ${allowance}"${where}`,
      );
  }
  return { mobility, from, path, distance, allowance, isDangerous: met.dangerous, eased };
}

/** The rule by which a move ignores a kind of terrain, if any. */
export function ruleAgainst({ terrainRules }: Mobility, hindrance: Hindrance): Effect | undefined {
  return terrainRules.find(({ terrain }) => terrain.includes(hindrance));
}

/** The table with only what a move of this length can meet on it, which spares a search the rest of a large battle. */
export function surroundings({ table, units }: Ground, from: Point, length: number): Ground {
  const reach = length + 2 * UNIT_SPACING;
  const isNear = (x: number, y: number, width = 0, height = 0): boolean =>
    x - reach <= from.x && from.x <= x + width + reach && y - reach <= from.y && from.y <= y + height + reach;
  return {
    table: {
      ...table,
      terrain: table.terrain.filter(({ x, y, width, height }) => isNear(x, y, width, height)),
    },
    units: units.filter(({ position }) => position !== null && isNear(position.x, position.y)),
  };
}

export function isRoute(traced: Route | Obstacle): traced is Route {
  return typeof traced !== 'function';
}

export function endOf({ from, path }: Route): Point {
  return path.at(-1) ?? from;
}

/** A path may begin with the point that the unit stands on; such legs of no length are dropped. */
export function legsOf(from: Point, path: readonly Point[]): Point[] {
  return path.filter((point, leg) => distanceBetween(path[leg - 1] ?? from, point) > 0).map(snap);
}

function unitPassed(
  { units }: Ground,
  { unit, from, mobility, charged }: Journey,
  start: Point,
  end: Point,
): Unit | undefined {
  const [left, right] = [Math.min(start.x, end.x) - UNIT_SPACING, Math.max(start.x, end.x) + UNIT_SPACING];
  return units.find(
    ({ id, teamId, position, aloft }) =>
      position !== null &&
      position.x >= left &&
      position.x <= right &&
      (teamId !== unit.teamId || (mobility.isBlockedByFriends && id !== unit.id)) &&
      id !== charged?.id &&
      !aloft &&
      passesNear(start, end, position, UNIT_SPACING) &&
      // A rider sets out from where its transport stands, and so may start next to anything.
      distanceBetween(from, position) >= UNIT_SPACING,
  );
}

function offTable({ width, height }: Table, point: Point): Obstacle {
  return () => refuse('off-table', `${showPoint(point)} is off the ${width} × ${height} table`);
}
