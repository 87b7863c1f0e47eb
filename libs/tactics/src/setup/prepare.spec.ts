import { checkShape, openingOf, Referee, Seed, summariseProblems } from '@skald/engine';
import { tactics } from '../ruleset';
import { contentOf, monsterEntry, opened, prepared, withContent } from '../testing';

const versus = (member: object, fields: object = {}) => ({
  teams: [{ members: [member] }, { members: [{ id: 'foe', monsterId: 'orc', position: { x: 0, y: 0 } }] }],
  ...fields,
});
const aMage = { classId: 'mage' };
const walled = { grid: { width: 2, height: 1, terrain: [{ x: 1, y: 0, kind: 'wall' }] } };

describe('a set-up', () => {
  it('is given the ids, positions and limits that it omits', () => {
    const setup = prepared({
      teams: [
        { members: [aMage, { id: 'mage-1', classId: 'MAGE' }] },
        { members: [{ monsterId: 'Orc' }, { random: {} }] },
      ],
    });
    expect(setup).toMatchObject({
      grid: { width: 12, height: 12 },
      maxRounds: 100,
      teams: [
        {
          id: 'team-1',
          controller: 'client',
          members: [
            { id: 'mage-2', name: 'Mage', level: 1, position: { x: 0, y: 5 } },
            { id: 'mage-1', classId: 'mage' },
          ],
        },
        {
          id: 'team-2',
          members: [{ id: 'orc-1', tierId: 'common', position: { x: 11, y: 5 } }, { id: 'monster-1' }],
        },
      ],
    });
  });

  const heroWith = (fields) => opened(versus({ ...aMage, ...fields })).state.combatants[0];

  it('takes items as plain ids or with quantities, and adds them up', () => {
    const items = ['health_potion', 'Bone_Dust', { itemId: 'health_potion', quantity: 2 }];
    expect(heroWith({ items }).items).toEqual([
      { itemId: 'health_potion', quantity: 3 },
      { itemId: 'bone_dust', quantity: 1 },
    ]);
  });

  it('dresses a hero from its items, weapons apart, unless it gives the equipment', () => {
    const items = ['ember_ring', 'orcish_helm', 'iron_sword'];
    const dressed = heroWith({ items });
    expect(dressed.equipment).toEqual({ head: 'orcish_helm', trinket: 'ember_ring' });
    expect(dressed).toMatchObject({ defense: 4, resistances: { fire: 50 } });
    expect(heroWith({ items, equipment: {} }).equipment).toEqual({});
  });

  it('overrides the numbers of any member', () => {
    const numbers = { maxHealth: 9, health: 7, attack: 6, defense: 5, speed: 2 };
    const overrides = { ...numbers, initiative: -3, resistances: { Cold: 40 } };
    for (const member of [aMage, { monsterId: 'skeleton', tierId: 'elite' }, { random: {} }]) {
      expect(opened(versus({ ...member, overrides })).state.combatants[0]).toMatchObject({
        ...numbers,
        initiativeModifier: -3,
        resistances: { ice: 40 },
      });
    }
  });

  it.each([
    [{ classId: 'mge' }, {}, 'unknown-class', 'did you mean "mage"?'],
    [{ ...aMage, level: 21 }, {}, 'unknown-level', 'the highest level is 20'],
    [{ ...aMage, weaponId: 'iron_swrd' }, {}, 'unknown-item', 'did you mean "iron_sword"?'],
    [{ ...aMage, items: [{ itemId: 'constructor' }] }, {}, 'unknown-item', 'constructor'],
    [{ ...aMage, weaponId: 'orcish_helm' }, {}, 'wrong-slot', 'orcish_helm'],
    [{ ...aMage, weaponId: 'mace', equipment: { weapon: 'dagger' } }, {}, 'invalid-setup', 'weaponId'],
    [{ ...aMage, overrides: { health: 9, maxHealth: 8 } }, {}, 'invalid-setup', 'maxHealth'],
    [
      { ...aMage, overrides: { resistances: { fier: 1 } } },
      {},
      'unknown-damage-type',
      'did you mean "fire"?',
    ],
    [{ monsterId: 'goblim' }, {}, 'unknown-monster', 'did you mean "goblin"?'],
    [{ monsterId: 'orc', tierId: 'elit' }, {}, 'unknown-tier', 'did you mean "elite"?'],
    [{ monsterId: 'orc', traitIds: ['armoured'] }, {}, 'unknown-trait', 'did you mean "armored"?'],
    [{ random: { tag: 'undaed' } }, {}, 'unknown-tag', 'did you mean "undead"?'],
    [{ ...aMage, id: 'foe' }, {}, 'duplicate-id', 'foe'],
    [{ ...aMage, position: { x: 0, y: 0 } }, {}, 'cell-occupied', '(0, 0)'],
    [{ ...aMage, position: { x: 12, y: 0 } }, {}, 'out-of-bounds', '12 × 12'],
    [{ ...aMage, position: { x: 1, y: 0 } }, walled, 'cell-blocked', 'a wall'],
    [aMage, walled, 'no-room', '2 × 1'],
    [aMage, { grid: { ...walled.grid, width: 1 } }, 'out-of-bounds', '(1, 0)'],
  ])('with %j %j is refused as %s', (member, fields, code, detail) => {
    expect(prepared(versus(member, fields))).toMatchObject({ code, detail: expect.stringContaining(detail) });
  });

  it.each([
    [versus(aMage, { grid: { width: 129, height: 1 } }), 'grid.width must be at most 128'],
    [versus(aMage, { maxRounds: 1001 }), 'maxRounds must be at most 1000'],
    [{ teams: [{ members: [aMage] }] }, 'teams must have at least 2'],
    [
      { teams: [{ members: Array(101).fill(aMage) }, { members: Array(100).fill(aMage) }] },
      'at most 200 members in all',
    ],
    [versus({ ...aMage, items: [{ itemId: 'mace', quantity: 0 }] }), 'items[0].quantity must be at least 1'],
    [versus({ ...aMage, colour: 'red' }), 'colour is not a known field'],
    [versus({ ...aMage, name: 'a\0' }), 'must not hold a NUL'],
  ])('past a limit does not fit the schema: %#', (request, problem) => {
    expect(summariseProblems(checkShape(tactics.schemas.setupRequest, request).problems)).toContain(problem);
  });

  describe('at the limits', () => {
    const terrain = Array.from({ length: 128 * 128 }, (_, i) => ({
      x: i % 128,
      y: i >> 7,
      kind: 'difficult',
    }));
    const army = (member) => ({
      grid: { width: 128, height: 128, terrain },
      teams: [0, 100].map((first) => ({
        members: Array.from({ length: 100 }, (_, i) => ({ ...member, id: `${first + i}`.padEnd(128, '-') })),
      })),
    });

    it('opens in well under 1 MiB', () => {
      const content = contentOf();
      const seed = Seed.fromText('large');
      const setup = prepared(
        army({ classId: 'paladin', level: 20, weaponId: 'mace', items: [{ itemId: 'health_potion' }] }),
      );
      const { events } = Referee.start(
        { ruleset: tactics, content: content.compiled, seed },
        openingOf({ ruleset: tactics, content, setup, seed, practice: true }),
      );
      expect(JSON.stringify(events).length).toBeLessThan(400_000);
    });

    it('is refused when its content would make it too large', () => {
      const tags = Array.from({ length: 16 }, (_, i) => `${i}`.padEnd(128, '-'));
      const content = withContent({ monsters: [monsterEntry('titled', { tags })] });
      expect(prepared(army({ monsterId: 'titled' }), content)).toMatchObject({ code: 'setup-too-large' });
    });
  });
});
