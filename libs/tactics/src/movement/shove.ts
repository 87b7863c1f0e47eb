import type { EffectOf } from '../abilities/effect-definition';
import type { Deed } from '../abilities/impact';
import type { EventData } from '../battle/events';
import type { Board } from '../battle/board';
import type { Fight } from '../battle/fight';
import { isStanding, occupantOf } from '../battle/roster';
import type { Combatant } from '../battle/state';
import { dealDamage } from '../damage/damage';
import { DEFAULT_DAMAGE_TYPE } from '../damage/definition';
import { isOnGrid, isSameCell, isWall } from '../grid/grid';
import type { Cell } from '../grid/grid';
import { directionTo, STEPS } from '../grid/shapes';
import { refreshAuras } from '../passives/auras';
import { crossesZoneEdge } from '../zones/presence';
import { arrive } from '../zones/ticks';
import { Ground, IMPASSABLE } from './ground';

type Shove = EffectOf<'push' | 'pull'>;
type Obstacle = Omit<EventData<'CombatantCollided'>, 'combatantId'>;

/** The cells that a push or a pull from `origin` would take someone over, and what would stop it short. */
export function courseOf(
  board: Board,
  origin: Cell,
  target: Combatant,
  { type, cells }: Pick<Shove, 'type' | 'cells'>,
): { path: Cell[]; obstacle?: Obstacle } {
  const path: Cell[] = [];
  if (isSameCell(origin, target.position)) return { path };
  const ground = new Ground(board, target);
  const away = directionTo(origin, target.position);
  for (let from = target.position; path.length < cells && !isSameCell(from, origin);) {
    // A pull turns as it goes, so that it ends at the puller from any cell.
    const step = STEPS[type === 'push' ? away : directionTo(from, origin)];
    const to = { x: from.x + step.x, y: from.y + step.y };
    const obstacle = obstacleAt(ground, from, to);
    if (obstacle) return { path, obstacle };
    path.push((from = to));
  }
  return { path };
}

function obstacleAt(ground: Ground, from: Cell, to: Cell): Obstacle | undefined {
  const { grid } = ground.state;
  if (!isOnGrid(grid, to.x, to.y)) return { obstacle: 'edge' };
  if (ground.stepCost(from.x, from.y, to.x, to.y) === IMPASSABLE) {
    const isWalled = isWall(grid, to.x, to.y) || isWall(grid, from.x, to.y) || isWall(grid, to.x, from.y);
    return { obstacle: isWalled ? 'wall' : 'zone' };
  }
  const occupant = occupantOf(ground.state, to);
  return occupant && { obstacle: 'combatant', obstacleId: occupant.id };
}

export function shove(fight: Fight, deed: Deed, target: Combatant, effect: Shove): void {
  const { dealer } = deed;
  const { path, obstacle } = courseOf(fight, dealer.position, target, effect);
  let leg: Cell[] = [];
  for (const cell of path) {
    leg.push(cell);
    if (cell !== path.at(-1) && !crossesZoneEdge(fight, target, cell)) continue;
    if (!fight.hasRoomToChain()) return;
    fight.emit({
      type: 'CombatantMoved',
      data: { actorId: target.id, path: leg, cost: 0, manner: effect.type, byId: dealer.id },
    });
    leg = [];
    refreshAuras(fight);
    if (arrive(fight, target, dealer) || !isStanding(target)) return;
  }
  if (!obstacle || !fight.hasRoomToChain()) return;
  fight.emit({ type: 'CombatantCollided', data: { combatantId: target.id, ...obstacle } });
  if (effect.collisionDice !== undefined) {
    dealDamage(fight, deed, target, fight.content.dice(effect.collisionDice), DEFAULT_DAMAGE_TYPE);
  }
}
