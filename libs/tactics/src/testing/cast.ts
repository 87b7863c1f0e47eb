import type { Cell } from '../grid/grid';
import type { Overrides } from '../setup/request';

/** A member of a set-up, with the team that it is on. */
export interface Player {
  readonly id: string;
  readonly team: string;
  readonly position: Cell;
  readonly overrides?: Overrides;
  readonly [field: string]: unknown;
}

export function hero(classId: string, fields: object = {}): Player {
  return { id: classId, team: 'heroes', classId, position: { x: 1, y: 1 }, ...fields };
}

export function monster(monsterId: string, fields: object = {}): Player {
  return { id: monsterId, team: 'monsters', monsterId, position: { x: 2, y: 1 }, ...fields };
}

export const mage = hero('mage');
export const warrior = hero('warrior');
export const rogue = hero('rogue');
export const cleric = hero('cleric');
export const goblin = monster('goblin');
export const skeleton = monster('skeleton');
export const orc = monster('orc');
/** An orc that outlasts any test. */
export const ogre = monster('orc', { id: 'ogre', overrides: { maxHealth: 500 } });

export const at = (x: number, y: number, player: Player): Player => ({ ...player, position: { x, y } });
export const but = (player: Player, fields: object): Player => ({ ...player, ...fields });
export const having = (player: Player, overrides: Overrides): Player => ({
  ...player,
  overrides: { ...player.overrides, ...overrides },
});

// Commands are for whoever's turn it is, unless they name an actor.
type Aim = Player | Cell | undefined;
const aimed = (aim: Aim) => (aim && 'id' in aim ? { targetId: aim.id } : aim && { position: aim });

export const move = (x: number, y: number) => ({ type: 'move', to: { x, y } });
export const walk = (...cells: [number, number][]) => ({
  type: 'move',
  path: cells.map(([x, y]) => ({ x, y })),
});
export const attack = (target: Player) => ({ type: 'attack', targetId: target.id });
export const useAbility = (abilityId: string, aim?: Aim, direction?: string) => ({
  type: 'use-ability',
  abilityId,
  ...aimed(aim),
  ...(direction && { direction }),
});
export const useItem = (itemId: string, target?: Player) => ({ type: 'use-item', itemId, ...aimed(target) });
export const collectLoot = (fields: object = {}) => ({ type: 'collect-loot', ...fields });
export const concede = (teamId: string) => ({ type: 'concede', teamId });
export const defend = { type: 'defend' };
export const flee = { type: 'flee' };
export const endTurn = { type: 'end-turn' };
