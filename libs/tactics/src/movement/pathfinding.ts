import { isStanding, occupantOf } from '../battle/roster';
import type { Cell } from '../grid/grid';
import { TACTICS_LIMITS } from '../limits';
import { Frontier } from './frontier';
import { IMPASSABLE } from './ground';
import type { Ground } from './ground';

export interface Route {
  /** Each cell to step on. */
  readonly path: Cell[];
  readonly cost: number;
}

/** A cell that a move may end on. */
export interface Stop extends Cell {
  readonly cost: number;
  readonly previous: Stop | undefined;
}

export interface Search {
  readonly maxCost: number;
  /** How harmful zones count: as the tie-break between equally cheap ways, or as worth a detour. */
  readonly harm: 'tie-break' | 'detour';
  /** The corners of a box around every goal, which the search heads for. */
  readonly towards?: readonly [northWest: Cell, southEast: Cell];
}

/** A step weighs more than all the harmful cells that a move can cross, so that they only break ties. */
const STEP_WEIGHT = 64;
const HARM_WEIGHTS = { 'tie-break': 1, detour: 8 * STEP_WEIGHT } as const;

const SIDE = TACTICS_LIMITS.gridSide;
const CELLS = SIDE * SIDE;
/** Straight steps first, so that they win ties. */
const STEP_X = [0, 1, 0, -1, 1, 1, -1, -1];
const STEP_Y = [-1, 0, 1, 0, -1, 1, 1, -1];

// One search runs at a time, and nothing that it returns points into these. A cell's entries count only while its
// mark is the present search's number, so nothing is cleared or allocated between searches.
const seen = new Float64Array(CELLS);
const closed = new Float64Array(CELLS);
const occupied = new Float64Array(CELLS);
const weights = new Int32Array(CELLS);
const costs = new Int32Array(CELLS);
const parents = new Int32Array(CELLS);
const frontier = new Frontier();
let searchNumber = 0;

/** The cheapest way to `to`, through the fewest harmful cells among equals. */
export function cheapestRoute(ground: Ground, to: Cell, maxCost: number): Route | undefined {
  return (
    straightRoute(ground, to, maxCost) ??
    findRoute(ground, { maxCost, harm: 'tie-break', towards: [to, to] }, (x, y) => x === to.x && y === to.y)
  );
}

/** Most moves cross open ground, where no way can beat heading straight there and no search is needed. */
function straightRoute(ground: Ground, to: Cell, maxCost: number): Route | undefined {
  const path: Cell[] = [];
  let from = ground.walker.position;
  while (from.x !== to.x || from.y !== to.y) {
    const cell = { x: from.x + Math.sign(to.x - from.x), y: from.y + Math.sign(to.y - from.y) };
    if (path.length === maxCost || ground.stepCost(from.x, from.y, cell.x, cell.y) !== 1) return undefined;
    const occupant = occupantOf(ground.state, cell);
    if (ground.isHarmful(cell.x, cell.y) || (occupant && ground.isEnemy(occupant))) return undefined;
    path.push(cell);
    from = cell;
  }
  return { path, cost: path.length };
}

/** The best way to any goal. `isGoal` must not search. */
export function findRoute(
  ground: Ground,
  search: Search,
  isGoal: (x: number, y: number, isFree: boolean) => boolean,
): Route | undefined {
  const goal = explore(ground, search, (index) => {
    const x = index % SIDE;
    const y = Math.floor(index / SIDE);
    return stepsToBox(search.towards, x, y) === 0 && isGoal(x, y, occupied[index] !== searchNumber);
  });
  if (goal === undefined) return undefined;
  const path: Cell[] = [];
  for (let index = goal; parents[index] !== -1; index = parents[index] ?? -1) {
    path.push({ x: index % SIDE, y: Math.floor(index / SIDE) });
  }
  return { path: path.reverse(), cost: costs[goal] ?? 0 };
}

/** Every free cell within reach, cheapest first, beginning with the walker's own. */
export function reachableStops(ground: Ground, search: Search): Stop[] {
  const visited = new Map<number, Stop>();
  const stops: Stop[] = [];
  explore(ground, search, (index) => {
    const previous = visited.get(parents[index] ?? -1);
    const stop = { x: index % SIDE, y: Math.floor(index / SIDE), cost: costs[index] ?? 0, previous };
    visited.set(index, stop);
    if (occupied[index] !== searchNumber) stops.push(stop);
    return false;
  });
  return stops;
}

export function pathTo(stop: Stop): Cell[] {
  return stop.previous ? [...pathTo(stop.previous), { x: stop.x, y: stop.y }] : [];
}

/** A*: visits cells from the lightest way up, until `visit` says that one will do, and returns that one's index. */
function explore(ground: Ground, search: Search, visit: (index: number) => boolean): number | undefined {
  const mark = begin(ground);
  const harmWeight = HARM_WEIGHTS[search.harm];
  while (frontier.size > 0) {
    const index = frontier.pop() % CELLS;
    if (closed[index] === mark) continue;
    closed[index] = mark;
    if (visit(index)) return index;

    const fromX = index % SIDE;
    const fromY = Math.floor(index / SIDE);
    for (let direction = 0; direction < 8; direction++) {
      const x = fromX + (STEP_X[direction] ?? 0);
      const y = fromY + (STEP_Y[direction] ?? 0);
      const next = y * SIDE + x;
      if (x < 0 || y < 0 || closed[next] === mark) continue;
      const step = ground.stepCost(fromX, fromY, x, y);
      const cost = (costs[index] ?? 0) + step;
      const toGo = stepsToBox(search.towards, x, y);
      if (step === IMPASSABLE || cost + toGo > search.maxCost) continue;
      const weight = (weights[index] ?? 0) + step * STEP_WEIGHT + (ground.isHarmful(x, y) ? harmWeight : 0);
      if (seen[next] === mark && (weights[next] ?? 0) <= weight) continue;
      seen[next] = mark;
      weights[next] = weight;
      costs[next] = cost;
      parents[next] = index;
      // One number orders the frontier: by estimated weight, then by nearness to the goal, then by cell.
      frontier.push(((weight + toGo * STEP_WEIGHT) * SIDE + toGo) * CELLS + next);
    }
  }
  return undefined;
}

function begin(ground: Ground): number {
  const mark = ++searchNumber;
  for (const other of ground.state.combatants) {
    if (other === ground.walker || !isStanding(other)) continue;
    const index = other.position.y * SIDE + other.position.x;
    occupied[index] = mark;
    if (ground.isEnemy(other)) closed[index] = mark;
  }
  const start = ground.walker.position.y * SIDE + ground.walker.position.x;
  weights[start] = 0;
  costs[start] = 0;
  parents[start] = -1;
  frontier.size = 0;
  frontier.push(start);
  return mark;
}

function stepsToBox(box: Search['towards'], x: number, y: number): number {
  return box ? Math.max(0, box[0].x - x, x - box[1].x, box[0].y - y, y - box[1].y) : 0;
}
