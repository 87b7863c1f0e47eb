import { checkShape, Refusal } from '@skald/engine';
import { resolve } from '@skald/engine/testing';
import { botGame } from '../testing/bot-game';
import { at, blade, CHARGE, gun, opr, requestOf, shipped, skirmish } from '../testing/skirmish';
import { wargame } from '../wargame';

const prepare = (scene) => wargame.prepare(requestOf(scene), shipped.compiled);
const ENVELOPE_BYTES = 330;
const bytesOf = (events) => Buffer.byteLength(JSON.stringify(events)) + events.length * ENVELOPE_BYTES;
const MEBIBYTE = 1024 * 1024;

describe('a set-up', () => {
  it('is pinned with its defaults, native armies and ids, and can be sent again as it is', () => {
    const army = '2x Zoé Guard [2] Q4+ D4+ | 10pts |';
    const setup = wargame.prepare(
      {
        teams: [
          { id: '__proto__', army },
          { id: 'b', army },
        ],
      },
      shipped.compiled,
    );
    expect(setup).toMatchObject({
      rounds: 4,
      table: { width: 72, height: 48, objectives: [at(18, 24), at(36, 24), at(54, 24)] },
    });
    expect(setup.teams.flatMap((team) => team.army.units.map(({ id }) => id))).toEqual([
      'zoe-guard',
      'zoe-guard-2',
      'zoe-guard-3',
      'zoe-guard-4',
    ]);
    expect(wargame.prepare(wargame.schemas.setupRequest.parse(setup), shipped.compiled)).toEqual(setup);
  });

  it('with unknown rules is refused by name, unless it says to ignore them', () => {
    const red = { rules: ['Warp(2)'], weapons: [gun('Zap')] };
    expect(prepare({ red })).toMatchObject({
      code: 'unknown-rules',
      detail: expect.stringContaining('Warp, Zap'),
    });
    expect(prepare({ red, ignoreUnknownRules: true }).teams[0].army.units[0].rules).toEqual(['Warp(2)']);
  });

  it.each([
    ['duplicate-id', { red: { id: 'blue' } }],
    ['off-table', { table: { objectives: [at(73, 1)] } }],
    ['invalid-army', { redArmy: { spells: ['fireball'] } }],
    ['army-does-not-fit', { table: { terrain: [{ x: 0, y: 0, width: 72, height: 12, impassable: true }] } }],
    ['army-does-not-fit', { table: { width: 12, height: 12 }, red: Array(100).fill({}) }],
    [
      'attack-too-large',
      { red: { weapons: [{ ...gun('Blast(50)'), count: 100, attacks: 100 }] }, blue: { size: 100 } },
    ],
    [
      'setup-too-large',
      { red: Array(100).fill({ weapons: Array(24).fill({ ...gun(), name: '剣'.repeat(100) }) }) },
    ],
  ])('is refused as %s', (code, scene) => {
    expect(prepare(scene).code).toBe(code);
  });

  it.each([
    { red: Array(101).fill({}) },
    { red: { size: 101 } },
    { rounds: 1001 },
    { table: { objectives: [at(1.25, 1)] } },
    { red: { colour: 'red' } },
  ])('past a limit, or with an unknown field, does not fit the schema (%#)', (scene) =>
    expect(wargame.schemas.setupRequest.safeParse(requestOf(scene)).success).toBe(false),
  );

  it.each([
    ['A [101] Q4+ D4+ | 1pts |', 'line 1: size must be at most 100'],
    ['101x A [1] Q4+ D4+ | 1pts |', 'line 1: expected from 1 to 100'],
    ['A [1] Q4+ D4+ | 1pts |\n'.repeat(101), 'at most 100 items'],
    ['H [1] Q4+ D4+ | 1pts | Hero\n| Joined to:\nA [100] Q4+ D4+ | 1pts |', 'line 3: has 101 models'],
    ['\nA [1] Q4+', 'line 2: expected a unit'],
    [{ units: [{ name: 'A', size: 101, quality: 4, defense: 4, cost: 1, loadout: [] }] }, 'at most 100'],
    [{ list: {}, armyId: 'a', saveVersion: 3 }, 'save file'],
  ])(
    'with a list that is past a limit or cannot be read does not fit the schema either (%#)',
    (army, cause) => {
      const teams = [requestOf({}).teams[0], { id: 'blue', army }];
      expect(checkShape(wargame.schemas.setupRequest, { teams })).toEqual({
        ok: false,
        problems: [{ path: ['teams', 1, 'army'], message: expect.stringContaining(cause) }],
      });
    },
  );

  it('can be examined before its armies are mustered', () => {
    const state = wargame.initialState(prepare({ red: { weapons: [gun()] } }));
    expect(wargame.examine(state, shipped.compiled, 'red').weapons).toMatchObject([
      { id: 'w1', carriers: ['m1'] },
    ]);
  });
});

describe('an append', () => {
  it('stays far under 1 MiB through a game of the largest armies', () => {
    const horde = Array(100).fill({
      size: 100,
      rules: ['Tough(2)', 'Regeneration', 'Furious'],
      weapons: [
        { ...gun('Blast(3)'), count: 100 },
        { ...blade(), count: 100, attacks: 3 },
      ],
    });
    const { appends } = botGame(requestOf({ red: horde, blue: horde, rounds: 2 }), 'hordes');
    expect(Math.max(...appends.map(bytesOf))).toBeLessThan(MEBIBYTE / 4);
  });

  it('stays under it for the largest melee that is accepted, with the worst dice', () => {
    const sceneOf = (attacks) => {
      const unit = {
        size: 100,
        rules: ['Resistance', 'Regeneration', 'Protected', 'PredatorFighter', 'Surge'],
        weapons: [{ ...blade('AP(2)', 'Poison', 'Rupture'), count: 10, attacks }],
      };
      return { red: unit, blue: unit };
    };
    const accepted = Array.from({ length: 100 }, (_, i) => i + 1).findLast(
      (attacks) => !(prepare(sceneOf(attacks)) instanceof Refusal),
    );
    const { state, content } = skirmish(sceneOf(accepted));
    const { events } = resolve(wargame, { state, content, dice: { roll: () => 6 } }, (play) =>
      wargame.decide(play, CHARGE),
    );
    expect(accepted).toBeLessThan(100);
    expect(bytesOf(events)).toBeGreaterThan(MEBIBYTE / 10);
    expect(bytesOf(events)).toBeLessThan(MEBIBYTE * 0.75);
  });
});

it.each([
  [{ grants: 'Blast(100) Buff' }, 'attack-too-large'],
  [{ hinders: 'Blast(100) Debuff' }, 'attack-too-large'],
  [{ hinders: 'Blast(100) Buff' }, undefined],
])('sizes an attack with the gifts that the gift of %j can give', (gift, code) => {
  const request = requestOf({
    red: { rules: ['Caster(1)'], weapons: [{ ...gun(), count: 100, attacks: 100 }] },
    blue: { size: 100 },
    redArmy: { spells: [{ id: 'boon', name: 'Boon', range: 12, ...gift }] },
  });
  expect(wargame.prepare(request, opr.compiled).code).toBe(code);
});
