import { crosses, distanceBetween, snap, SNAP_MARGIN } from '../table/geometry';
import { isOnTable } from '../table/table';
import type { Point, Terrain } from '../table/table';
import { DIFFICULT_ALLOWANCE, endOf, isRoute, surroundings, traceRoute } from './route';
import type { Ground, Journey, Route } from './route';

/** Cosines and sines of 0°, ±15°, ±30°, ±60° and ±90°, written out because engines differ in computing them. */
const TURNS = [
  [1, 0],
  [0.966, 0.259],
  [0.966, -0.259],
  [0.866, 0.5],
  [0.866, -0.5],
  [0.5, 0.866],
  [0.5, -0.866],
  [0, 1],
  [0, -1],
] as const;
const CORNER_CLEARANCE = 0.5;
/** How many inches of progress it is worth to keep out of dangerous terrain. */
const DANGER_PENALTY = 5;

/** A good straight move towards a goal, if any gets nearer. It is a quick search, and not always the best there is. */
export function approach(state: Ground, journey: Journey, goal: Point): Route | undefined {
  const { from, mobility } = journey;
  const aim = wayRound(state, journey, goal);
  const gap = distanceBetween(from, aim);
  if (gap === 0) return undefined;
  const [dx, dy] = [(aim.x - from.x) / gap, (aim.y - from.y) / gap];
  const stride = Math.min(gap, mobility.allowance - SNAP_MARGIN);
  const lengths = [stride, stride - 1.2, Math.min(stride, DIFFICULT_ALLOWANCE - SNAP_MARGIN), stride / 2];

  const near = surroundings(state, from, mobility.allowance);
  let best: Route | undefined;
  let bestGap = gap - SNAP_MARGIN;
  for (const [cos, sin] of TURNS) {
    for (const length of lengths) {
      const to = snap({
        x: from.x + (dx * cos - dy * sin) * length,
        y: from.y + (dx * sin + dy * cos) * length,
      });
      const left = distanceBetween(to, aim);
      if (length < 0.2 || left >= bestGap) continue;
      const route = traceRoute(near, journey, [to]);
      if (!isRoute(route)) continue;
      // Even a dangerous way is better than none.
      const cost = route.isDangerous ? Math.min(left + DANGER_PENALTY, gap - 2 * SNAP_MARGIN) : left;
      if (cost < bestGap) [best, bestGap] = [route, cost];
    }
  }
  return best && aim !== goal ? pressOn(near, journey, best, goal) : best;
}

/** The goal, or the corner to make for when impassable terrain is in the way. */
function wayRound({ table }: Ground, { from, mobility }: Journey, goal: Point): Point {
  if (mobility.terrainRules.some(({ terrain }) => terrain.includes('impassable'))) return goal;
  const walls = table.terrain.filter((piece) => piece.impassable && crosses(piece, from, goal));
  const detour = (corner: Point): number => distanceBetween(from, corner) + distanceBetween(corner, goal);
  const isBlocked = (a: Point, b: Point): boolean => walls.some((wall) => crosses(wall, a, b));
  const corners = walls
    .flatMap(cornersOf)
    .filter(
      (corner) =>
        isOnTable(table, corner) &&
        distanceBetween(from, corner) > CORNER_CLEARANCE &&
        !isBlocked(from, corner),
    )
    .map((corner) => ({ corner, cost: detour(corner) + (isBlocked(corner, goal) ? DANGER_PENALTY : 0) }));
  return corners.sort((a, b) => a.cost - b.cost)[0]?.corner ?? goal;
}

/** Spends what is left of the move, past a corner, on a second leg. */
function pressOn(state: Ground, journey: Journey, first: Route, goal: Point): Route {
  const corner = endOf(first);
  const gap = distanceBetween(corner, goal);
  const share = Math.min(gap, journey.mobility.allowance - first.distance - SNAP_MARGIN) / gap;
  if (!(share * gap >= 0.2)) return first;
  const end = snap({ x: corner.x + (goal.x - corner.x) * share, y: corner.y + (goal.y - corner.y) * share });
  const longer = traceRoute(state, journey, [corner, end]);
  return isRoute(longer) && longer.isDangerous === first.isDangerous ? longer : first;
}

/** Just outside each corner. */
export function cornersOf({ x, y, width, height }: Terrain): Point[] {
  return [x - CORNER_CLEARANCE, x + width + CORNER_CLEARANCE].flatMap((cornerX) =>
    [y - CORNER_CLEARANCE, y + height + CORNER_CLEARANCE].map((cornerY) => snap({ x: cornerX, y: cornerY })),
  );
}
