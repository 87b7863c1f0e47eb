import { Refusal } from '@skald/engine/rules';
import type { CommandOf } from '../battle/commands';
import type { Fight } from '../battle/fight';
import type { TacticsRefusal } from '../battle/refusals';
import { isStanding, occupantOf } from '../battle/roster';
import type { Combatant } from '../battle/state';
import { distance, formatCell, isSameCell } from '../grid/grid';
import type { Cell } from '../grid/grid';
import { arrive, crossesZoneEdge, enterZones } from '../zones/presence';
import { refuseDestination, refuseImmobile } from './destination';
import { Ground, IMPASSABLE, movementLeft } from './ground';
import { cheapestRoute } from './pathfinding';
import type { Route } from './pathfinding';

export function move(
  fight: Fight,
  walker: Combatant,
  { to, path }: CommandOf<'move'>,
): TacticsRefusal | undefined {
  const end = path?.at(-1) ?? to ?? walker.position;
  if (to && !isSameCell(to, end)) {
    return new Refusal('invalid-path', `the path ends at ${formatCell(end)}, not at ${formatCell(to)}`);
  }
  const ground = new Ground(fight, walker);
  const refusal = refuseImmobile(fight.content, walker) ?? refuseDestination(ground, end);
  if (refusal) return refusal;

  const left = movementLeft(fight, walker);
  // The second search only words the refusal.
  const route = path
    ? givenRoute(ground, path)
    : (cheapestRoute(ground, end, left) ?? cheapestRoute(ground, end, Infinity));
  if (route instanceof Refusal) return route;
  if (!route) {
    return new Refusal('no-path', `no way leads from ${formatCell(walker.position)} to ${formatCell(end)}`);
  }
  if (route.cost > left) {
    const detail = `the way to ${formatCell(end)} costs ${route.cost}, and ${walker.id} has ${left} movement left`;
    return new Refusal('not-enough-movement', detail);
  }

  if (fight.state.zones.length === 0) emitWalk(fight, walker, route.path, route.cost);
  else walkAmongZones(fight, ground, route.path);
  return undefined;
}

function givenRoute(ground: Ground, cells: readonly Cell[]): Route | TacticsRefusal {
  let from = ground.walker.position;
  const path = cells.slice(cells[0] && isSameCell(cells[0], from) ? 1 : 0);
  let cost = 0;
  for (const cell of path) {
    const refuse = (cause: string): TacticsRefusal =>
      new Refusal('invalid-path', `the step from ${formatCell(from)} to ${formatCell(cell)} ${cause}`);
    if (distance(from, cell) !== 1) return refuse('is not to a neighbouring cell');
    const step = ground.stepCost(from.x, from.y, cell.x, cell.y);
    if (step === IMPASSABLE) return refuse('is blocked, cuts a corner or leaves the grid');
    const occupant = occupantOf(ground.state, cell);
    if (occupant && ground.isEnemy(occupant)) return refuse(`passes through the enemy ${occupant.id}`);
    cost += step;
    from = cell;
  }
  return { path, cost };
}

/** Walks from one zone's edge to the next, since what happens at each may slow, stop or defeat the walker. */
function walkAmongZones(fight: Fight, ground: Ground, path: readonly Cell[]): void {
  const { walker } = ground;
  let leg: Cell[] = [];
  let legCost = 0;
  let lastFree = walker.position;
  for (const cell of path) {
    const from = leg.at(-1) ?? walker.position;
    const step = ground.stepCost(from.x, from.y, cell.x, cell.y);
    if (legCost + step > movementLeft(fight, walker)) break;
    leg.push(cell);
    legCost += step;
    if (!occupantOf(fight.state, cell, walker)) lastFree = cell;
    if (!crossesZoneEdge(fight, walker, cell)) continue;

    emitWalk(fight, walker, leg, legCost);
    leg = [];
    legCost = 0;
    if (arrive(fight, walker) || !isStanding(walker) || fight.isLong) break;
  }
  if (leg.length > 0) emitWalk(fight, walker, leg, legCost);

  if (isStanding(walker) && !isSameCell(walker.position, lastFree)) {
    fight.emit({
      type: 'CombatantMoved',
      data: { actorId: walker.id, path: [lastFree], cost: 0, manner: 'step-back' },
    });
    enterZones(fight, walker);
  }
}

function emitWalk(fight: Fight, { id: actorId }: Combatant, path: Cell[], cost: number): void {
  fight.emit({ type: 'CombatantMoved', data: { actorId, path, cost } });
}
