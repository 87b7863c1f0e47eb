import { Refusal } from '@skald/engine/rules';
import type { CommandOf, WargameCommand } from '../battle/commands';
import { exposedUnit } from '../battle/eligible-units';
import { unitToPlace } from '../deployment/deploy';
import { placementObstacle, placementOf } from '../deployment/placement';
import { mobilityOf } from '../movement/mobility';
import { judgeMover, traceMove } from '../movement/move';
import { isRoute, legsOf, surroundings } from '../movement/route';
import { mostOf, needsOf, positionObstacle } from '../powers/judge-use';
import { powersOf } from '../powers/powers';
import type { Obstacle } from '../refusals';
import type { Rectangle } from '../table/geometry';
import type { Point, Table } from '../table/table';
import type { Battle } from '../types';

/** An order that can be aimed at any point. All that does not depend on the point has been judged once. */
export interface Placing {
  /** No point outside this is legal. */
  readonly bounds: Rectangle;
  readonly commandAt: (point: Point) => WargameCommand;
  /** For a point on the grid of tenths. */
  readonly obstacleAt: (point: Point) => Obstacle | undefined;
}

/** Legal points, row by row of a square lattice. */
export interface Region {
  /** The inches between neighbouring points. */
  readonly step: number;
  /** Each run is the x of its first and last point. */
  readonly rows: readonly { readonly y: number; readonly runs: readonly (readonly [number, number])[] }[];
}

/** Enough for every point that an ordinary rush can reach. Larger areas get a coarser lattice. */
const MOST_POINTS = 100_000;

/** For a deployment, a straight advance or rush, or a power that moves its user, if the unit may do that now. */
export function placingOf(battle: Battle, command: WargameCommand): Placing | undefined {
  if (command.type === 'deploy') return deploying(battle, command);
  if (command.type === 'move') return moving(battle, command);
  return command.type === 'use' ? usingPower(battle, command) : undefined;
}

/** It asks the rules about each point, and so knows nothing of what shapes the answer. */
export function legalRegion({ width, height }: Table, { bounds, obstacleAt }: Placing): Region {
  const spanOf = (from: number, length: number, edge: number): readonly [number, number] => [
    Math.round(10 * Math.max(0, from)),
    Math.round(10 * Math.min(edge, from + length)),
  ];
  const [left, right] = spanOf(bounds.x, bounds.width, width);
  const [top, bottom] = spanOf(bounds.y, bounds.height, height);
  const step = Math.max(1, Math.ceil(Math.sqrt(((right - left) * (bottom - top)) / MOST_POINTS)));

  const rows: Region['rows'][number][] = [];
  for (let y = top; y <= bottom; y += step) {
    const runs: [number, number][] = [];
    let run: [number, number] | undefined;
    for (let x = left; x <= right; x += step) {
      if (obstacleAt({ x: x / 10, y: y / 10 })) run = undefined;
      else if (run) run[1] = x / 10;
      else runs.push((run = [x / 10, x / 10]));
    }
    rows.push({ y: y / 10, runs });
  }
  return { step: step / 10, rows };
}

function deploying(battle: Battle, command: CommandOf<'deploy'>): Placing | undefined {
  const unit = unitToPlace(battle.state, command.unitId);
  if (unit instanceof Refusal) return undefined;
  const placement = placementOf(battle, unit);
  return {
    bounds: placement.area,
    commandAt: (position) => ({ ...command, position }),
    obstacleAt: (point) => placementObstacle(battle.state, placement, point),
  };
}

function moving(battle: Battle, command: CommandOf<'move'>): Placing | undefined {
  const mover = judgeMover(battle, command);
  if (mover instanceof Refusal || command.mode === 'hold') return undefined;
  const { unit, from } = mover;
  const journey = { ...mover, mobility: mobilityOf(battle, unit, command.mode) };
  const near = surroundings(battle.state, from, journey.mobility.allowance);
  return {
    bounds: around(from, journey.mobility.allowance),
    commandAt: (point) => ({ ...command, path: [point] }),
    obstacleAt(point) {
      const route = traceMove(near, journey, legsOf(from, [point]));
      return isRoute(route) ? undefined : route;
    },
  };
}

function usingPower(battle: Battle, command: CommandOf<'use'>): Placing | undefined {
  const unit = exposedUnit(battle.state, command.unitId);
  if (unit instanceof Refusal) return undefined;
  const [furthest] = powersOf(battle, unit)
    .filter((power) => power.rule === command.rule && needsOf(power).position && !needsOf(power).target)
    .sort((a, b) => mostOf(b) - mostOf(a));
  return (
    furthest && {
      bounds: around(unit.position, mostOf(furthest)),
      commandAt: (position) => ({ type: 'use', unitId: unit.id, rule: command.rule, position }),
      obstacleAt: (point) => positionObstacle(battle.state, furthest, unit, point),
    }
  );
}

function around({ x, y }: Point, reach: number): Rectangle {
  return { x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach };
}
