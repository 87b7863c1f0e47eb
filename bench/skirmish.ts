// The plain fight that Skald and its twin both play: four against four on 12 × 12, moving and attacking, d20 to hit.

export interface Cell {
  x: number;
  y: number;
}

export interface Fighter {
  id: string;
  teamId: string;
  position: Cell;
  health: number;
}

export type Order =
  | { type: 'move'; actorId: string; to: Cell }
  | { type: 'attack'; actorId: string; targetId: string }
  | { type: 'end-turn'; actorId: string };

const SIZE = 12;
export const SPEED = 5;

/** Of the fight that the servers play, in which fighters last long enough for it to pass a snapshot. */
export const SEED = 'bench';
export const SERVED_HEALTH = 80;

export const FIGHTERS: Fighter[] = [0, 1, 2, 3].flatMap((row) => [
  { id: `red-${row}`, teamId: 'red', position: { x: 0, y: 1 + row * 3 }, health: 40 },
  { id: `blue-${row}`, teamId: 'blue', position: { x: 11, y: 1 + row * 3 }, health: 40 },
]);

export const SKIRMISH = {
  ruleset: 'tactics',
  setup: {
    grid: { width: SIZE, height: SIZE },
    teams: ['red', 'blue'].map((id) => ({
      id,
      members: FIGHTERS.filter(({ teamId }) => teamId === id).map(({ id, position, health }) => ({
        id,
        position,
        classId: 'warrior',
        weaponId: 'iron_sword',
        overrides: { maxHealth: health },
      })),
    })),
  },
};

export const distance = (a: Cell, b: Cell) => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));

export function isFree(fighters: readonly Fighter[], x: number, y: number): boolean {
  if (x < 0 || y < 0 || x >= SIZE || y >= SIZE) return false;
  return !fighters.some(({ position, health }) => health > 0 && position.x === x && position.y === y);
}

/** Close on the nearest enemy, or step around it, then attack it and end the turn. */
export function policy(
  fighters: readonly Fighter[],
  actorId: string,
  hasMoved: boolean,
  hasActed: boolean,
): Order {
  if (hasActed) return { type: 'end-turn', actorId };
  const actor = fighters.find(({ id }) => id === actorId)!;
  let target = actor;
  for (const other of fighters) {
    const isNearer =
      target === actor ||
      distance(other.position, actor.position) < distance(target.position, actor.position);
    if (other.health > 0 && other.teamId !== actor.teamId && isNearer) target = other;
  }
  const to = hasMoved ? actor.position : approach(fighters, actor.position, target.position);
  if (to !== actor.position) return { type: 'move', actorId, to };
  return distance(to, target.position) === 1
    ? { type: 'attack', actorId, targetId: target.id }
    : { type: 'end-turn', actorId };
}

function approach(fighters: readonly Fighter[], from: Cell, goal: Cell): Cell {
  let here = from;
  for (let step = 0; step < SPEED && (here === from || distance(here, goal) > 1); step++) {
    let best: Cell | undefined;
    let bestGap = (distance(here, goal) + 1) * 100;
    for (let y = here.y - 1; y <= here.y + 1; y++) {
      for (let x = here.x - 1; x <= here.x + 1; x++) {
        const [dx, dy] = [Math.abs(x - goal.x), Math.abs(y - goal.y)];
        const gap = Math.max(dx, dy) * 100 + dx + dy;
        if (gap < bestGap && (x !== here.x || y !== here.y) && isFree(fighters, x, y)) {
          [best, bestGap] = [{ x, y }, gap];
        }
      }
    }
    if (!best) break;
    here = best;
  }
  return here;
}
