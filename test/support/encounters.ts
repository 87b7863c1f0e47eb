import { ok } from './server';
import type { Server } from './server';

const monster = (id: string, name: string, more: object = {}) => ({
  id,
  name,
  baseHealth: 400,
  baseAttack: 0,
  baseDefense: 0,
  ...more,
});
const ability = (id: string, name: string, more: object, ...effects: object[]) => ({
  id,
  name,
  target: 'enemy',
  range: 12,
  ...more,
  effects,
});

/** Nothing here is left to a roll that a test would depend on. */
const FILES = {
  'statuses.json': {
    statuses: [
      { id: 'heartened', name: 'Heartened', category: 'buff', duration: 1, grantsAbilityIds: ['huzzah'] },
    ],
  },
  'abilities.json': {
    abilities: [
      ability('barge', 'Barge', { free: true, uses: 2 }, { type: 'push', cells: 2 }),
      ability(
        'bulwark',
        'Bulwark',
        { target: 'self', free: true, recharge: 6 },
        { type: 'shield', dice: '8' },
      ),
      ability('rouse', 'Rouse', { target: 'fallen-ally', free: true }, { type: 'revive', healthPercent: 50 }),
      ability(
        'wither',
        'Wither',
        { free: true },
        { type: 'transform', on: 'target', monsterId: 'old-briar' },
      ),
      ability('huzzah', 'Huzzah', { target: 'self' }, { type: 'heal', dice: '1' }),
      ability('jab', 'Jab', {}, { type: 'damage', dice: '4d6dl1' }),
      ability('slay', 'Slay', {}, { type: 'damage', dice: '500' }),
      ability('squall', 'Squall', { area: { radius: 6 } }, { type: 'damage', dice: '10d20' }),
    ],
  },
  'traits.json': {
    traits: [
      {
        id: 'spines',
        name: 'Wicked Spines',
        triggers: [{ when: 'is-damaged', effects: [{ type: 'damage', dice: '3' }] }],
      },
    ],
  },
  'monsters.json': {
    monsters: [
      monster('marshal', 'Marshal', {
        baseHealth: 60,
        abilityIds: ['barge', 'bulwark', 'rouse', 'wither', 'jab', 'squall'],
        aura: { radius: 2, statusId: 'heartened' },
        modifiers: [{ advantage: 'own' }],
      }),
      monster('page', 'Page', { baseHealth: 4 }),
      monster('briar', 'Briar', { innateTraitIds: ['spines'] }),
      monster('old-briar', 'Old Briar', { baseHealth: 800 }),
      monster('miser', 'Miser', {
        baseExperienceValue: 10,
        lootTable: { currencyDrops: [{ currencyId: 'gold', minAmount: 7, maxAmount: 7 }] },
      }),
    ],
  },
  'zones.json': {
    zones: [
      {
        zoneId: 'coals',
        name: 'Hot Coals',
        effectType: 'Damage',
        shape: 'Circle',
        radius: 1,
        duration: 1,
        damageValue: '5',
        affectsFriendly: true,
        affectsEnemy: true,
      },
    ],
  },
};

/** Lays this file's content over the shipped, and returns its hash. */
export async function uploadEncounterContent(server: Server): Promise<string> {
  return (await ok(server.post('/v1/content/tactics', { files: FILES }))).contentHash;
}

/** Initiatives that are 20 or more apart fix the order. */
export function member(id: string, kind: object, [x, y]: [number, number], initiative: number) {
  return { id, ...kind, position: { x, y }, overrides: { initiative } };
}

export const use = (actorId: string, abilityId: string, targetId: string) => ({
  type: 'use-ability',
  actorId,
  abilityId,
  targetId,
});

/** The page falls to the coals in the opening. It is then the marshal's turn, beside a briar. Clients play everyone. */
export function lastStand(contentHash: string) {
  const briar = (id: string, at: [number, number]) => member(id, { monsterId: 'briar' }, at, 0);
  const setup = {
    grid: {
      width: 12,
      height: 8,
      terrain: [
        { x: 6, y: 5, kind: 'cover' },
        { x: 6, y: 6, kind: 'cover' },
        { x: 6, y: 7, kind: 'wall' },
      ],
    },
    teams: [
      {
        id: 'guard',
        side: 'crown',
        members: [
          member('marshal', { monsterId: 'marshal' }, [3, 3], 50),
          member('page', { monsterId: 'page' }, [1, 6], 100),
        ],
      },
      {
        id: 'envoys',
        side: 'crown',
        members: [member('envoy', { monsterId: 'miser', name: 'Envoy' }, [2, 2], 25)],
      },
      {
        id: 'thicket',
        members: [
          briar('briar', [4, 3]),
          briar('second', [8, 1]),
          briar('third', [8, 5]),
          { ...briar('late', [10, 6]), arrivesInRound: 2 },
        ],
      },
    ],
    zones: [{ zoneId: 'coals', position: { x: 1, y: 6 } }],
    objectives: [
      {
        type: 'reach',
        teamId: 'envoys',
        cells: [
          { x: 11, y: 0 },
          { x: 11, y: 1 },
        ],
      },
      { type: 'protect', teamId: 'guard', combatantIds: ['envoy'] },
      { type: 'defeat', teamId: 'guard', combatantIds: ['second'] },
    ],
  };
  return { ruleset: 'tactics', contentHash, setup };
}

/** Ayla of `north`, then Borin of `south`, who are allies. Each can slay one of the two misers, which drop 7 gold. */
export function twoAllies(
  contentHash: string,
  ayla: object = { classId: 'warrior' },
  borin: object = { classId: 'warrior' },
) {
  const hero = (id: string, kind: object, y: number, initiative: number) =>
    member(id, { ...kind, abilityIds: ['slay'] }, [1, y], initiative);
  const misers = [1, 2].map((y) => member(`miser-${y}`, { monsterId: 'miser' }, [5, y], 0));
  const teams = [
    { id: 'north', side: 'heroes', members: [hero('ayla', ayla, 1, 100)] },
    { id: 'south', side: 'heroes', members: [hero('borin', borin, 2, 50)] },
    { id: 'misers', controller: 'bot', members: misers },
  ];
  return { ruleset: 'tactics', contentHash, setup: { teams } };
}
