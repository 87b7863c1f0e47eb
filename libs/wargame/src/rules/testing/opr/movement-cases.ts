import { duel } from '../../../testing/duels';
import type { Duel } from '../../../testing/duels';
import { strip } from '../../../testing/opr';
import { at, blade, CHARGE, gun, hero, moveTo, pass, SHOOT, skirmish } from '../../../testing/skirmish';
import type { Troop } from '../../../testing/skirmish';
import type { RuleCase, RuleCases } from '../rule-case';
import { alike } from './alike';
import { alsoActs, alsoRests } from './measures';

/** That the command is allowed at this many inches, and refused at a tenth more. */
function expectLimit(inches: number, refusalAt: (inches: number) => string | undefined) {
  const refusals = [inches, inches + 0.1].map((each) => refusalAt(Math.round(each * 10) / 10));
  expect([inches, ...refusals]).toEqual([inches, undefined, expect.stringMatching(/too-far|out-of-range/)]);
}

const expectCharge = (inches: number, scene: Duel) =>
  expectLimit(inches, (each) =>
    duel(blade, { ...scene, distance: each + 1 }).refusalOf({ ...CHARGE, path: [at(30, 10 + each)] }),
  );

const expectRange = (inches: number, scene: Duel) =>
  expectLimit(inches, (distance) => duel(gun, { ...scene, distance }).refusalOf(SHOOT));

function expectMoves([advance, rush, charge]: number[], red: Troop) {
  const game = skirmish({ red });
  expectLimit(advance, (inches) => game.refusalOf(moveTo('advance', at(30 + inches, 10))));
  expectLimit(rush, (inches) => game.refusalOf(moveTo('rush', at(30 + inches, 10))));
  expectCharge(charge, { red });
}

const USUAL = [6, 12, 12];
const led = (rules: string[], heroRules: string[] = []) => ({
  size: 2,
  rules,
  heroes: [hero({ rules: heroRules })],
});

const moves = (name: string, inches: number[]): RuleCase => ({
  acts: [`advances, rushes and charges ${inches.join('", ')}"`, () => expectMoves(inches, { rules: [name] })],
  rests: ['does nothing if the hero lacks it', () => expectMoves(USUAL, led([name]))],
});

const ranges = (name: string, inches: number): RuleCase => ({
  acts: [`shoots ${inches}" with a weapon of 24"`, () => expectRange(inches, { model: [name] })],
  rests: ["adds nothing to an enemy's range", () => expectRange(24, { target: [name] })],
});

const shrouds = (name: string, range: number, charge: number): RuleCase => ({
  acts: [
    `is shot from ${range}" by a weapon of 24", and charged by a move of ${charge}"`,
    () => {
      expectRange(range, { target: [name] });
      expectCharge(charge, { target: [name] });
    },
  ],
  rests: [
    'takes neither below 6", and nothing if the hero lacks it',
    () => {
      expectRange(6, { target: [name], red: { weapons: [{ ...gun(), range: 6 }] } });
      expectCharge(6, { target: [name], model: ['Ethereal'] });
      expectRange(24, { blue: led([name]) });
      expectCharge(12, { blue: led([name]) });
    },
  ],
});

const beside = (rule: string, kinds: Parameters<typeof strip>[0]) =>
  skirmish({ red: { rules: [rule] }, table: { terrain: strip(kinds) } });
/** A friend and an enemy stand 2" and 4" to the right of red. */
const inACrowd = (red: Troop) =>
  skirmish({ red: [red, { at: at(32, 10) }], blue: { size: 10, at: at(34, 10) } });
const THROUGH = moveTo('advance', at(36, 10));
const RUSH = moveTo('rush', at(42, 10));

export const MOVEMENT_CASES: RuleCases = {
  ...alike(['Fast', 'Quickened'], (name) => moves(name, [8, 16, 16])),
  ...alike(['Agile', 'Spurred'], (name) => moves(name, [7, 14, 14])),
  ...alike(['Highborn', 'Scurry'], (name) => moves(name, [8, 14, 14])),
  Hobbled: moves('Hobbled', [4, 8, 8]),
  'Rapid Advance': moves('Rapid Advance', [10, 12, 12]),
  'Rapid Rush': moves('Rapid Rush', [6, 18, 12]),
  'Rapid Charge': moves('Rapid Charge', [6, 12, 16]),
  ...alike(['Lustbound', 'Royal Legion'], (name) =>
    alsoActs(moves(name, [6, 12, 14]), 'shoots 4" further', () => expectRange(28, { model: [name] })),
  ),
  ...alike(['Increased Shooting Range', 'Far Sight'], (name) => ranges(name, 30)),
  ...alike(['Darkborn', 'Wild Veil', 'Shadowborn'], (name) => shrouds(name, 20, 10)),
  'Ranged Shrouding': shrouds('Ranged Shrouding', 18, 12),
  'Melee Shrouding': shrouds('Melee Shrouding', 24, 9),
  Slow: {
    acts: ['holds its whole unit to 4", 8" and 8"', () => expectMoves([4, 8, 8], led([], ['Slow']))],
    rests: ['takes no more for a second', () => expectMoves([4, 8, 8], led(['Slow'], ['Slow']))],
  },
  Musician: {
    acts: ['adds 1" to every move of its unit', () => expectMoves([7, 13, 13], led(['Musician']))],
    rests: ['adds no more for a second', () => expectMoves([7, 13, 13], led(['Musician'], ['Musician']))],
  },
  Swift: {
    acts: ['ignores Slow', () => expectMoves(USUAL, { rules: ['Slow', 'Swift'] })],
    rests: [
      "ignores no other penalty, nor another model's Slow",
      () => {
        expectMoves([4, 8, 8], { rules: ['Hobbled', 'Swift'] });
        expectMoves([4, 8, 8], led(['Slow'], ['Swift']));
        expectMoves([4, 8, 8], led(['Slow', 'Swift'], ['Slow']));
      },
    ],
  },
  Immobile: {
    acts: [
      'neither advances, rushes nor charges',
      () => {
        const game = duel(blade, { model: ['Immobile'] });
        for (const command of [THROUGH, RUSH, CHARGE]) {
          expect(game.refusalOf(command)).toBe('action-forbidden');
        }
      },
    ],
    rests: [
      'holds and shoots',
      () => {
        const game = duel(gun, { model: ['Immobile'] });
        game.play({ type: 'move', unitId: 'red', mode: 'hold' });
        expect(game.play(SHOOT, [4, 1]).wounds).toBe(1);
      },
    ],
  },
  Flying: {
    acts: [
      'moves through terrain and units, unharmed',
      () => {
        const game = beside('Flying', { impassable: true, difficult: true, dangerous: true });
        expect(game.play(RUSH).types).not.toContain('TerrainTested');
        expect(inACrowd({ rules: ['Flying'] }).refusalOf(THROUGH)).toBeUndefined();
      },
    ],
    rests: [
      'stops in neither',
      () => {
        expect(beside('Flying', { impassable: true }).refusalOf(moveTo('advance', at(33, 10)))).toBe(
          'impassable-terrain',
        );
        expect(inACrowd({ rules: ['Flying'] }).refusalOf(moveTo('advance', at(34.5, 10)))).toBe('too-close');
      },
    ],
  },
  Strider: {
    acts: [
      'rushes through difficult ground',
      () => expect(beside('Strider', { difficult: true }).refusalOf(RUSH)).toBeUndefined(),
    ],
    rests: [
      'tests for dangerous ground',
      () => expect(beside('Strider', { dangerous: true }).play(RUSH, [1]).woundsTo('red')).toBe(1),
    ],
  },
  Traversal: {
    acts: [
      'moves through friend and foe',
      () => expect(inACrowd({ rules: ['Traversal'] }).refusalOf(THROUGH)).toBeUndefined(),
    ],
    rests: [
      'does not move through terrain',
      () => expect(beside('Traversal', { impassable: true }).refusalOf(THROUGH)).toBe('impassable-terrain'),
    ],
  },
  'Quick Shot': {
    acts: [
      'shoots after a rush',
      () => {
        const game = duel(gun, { model: ['Quick Shot'] });
        game.play(RUSH);
        expect(game.play(SHOOT, [4, 1]).wounds).toBe(1);
      },
    ],
    rests: [
      'does not charge after one',
      () => {
        const game = duel(blade, { model: ['Quick Shot'] });
        game.play(moveTo('rush', at(30, 18)));
        expect(game.refusalOf(CHARGE)).toBe('already-moved');
      },
    ],
  },
  Aircraft: alsoRests(
    {
      acts: [
        'must fly up to 36", cannot be charged, and costs shooters 12" of range',
        () => {
          const game = duel(gun, { model: ['Aircraft'] });
          expect(game.refusalOf(pass('red'))).toBe('must-move');
          expectLimit(36, (inches) => game.refusalOf(moveTo('advance', at(30 + inches, 10))));
          expect(duel(blade, { target: ['Aircraft'] }).refusalOf(CHARGE)).toBe('invalid-target');
          expectRange(12, { target: ['Aircraft'] });
        },
      ],
      rests: [
        'is hit as easily as any unit',
        () => expect(duel(gun, { target: ['Aircraft'] }).play(SHOOT, [4, 6]).hits).toBe(1),
      ],
    },
    'keeps its own range',
    () => {
      const game = duel(gun, { model: ['Aircraft'], blue: { at: at(60, 34) } });
      game.play(moveTo('advance', at(60, 10)));
      expect(game.refusalOf(SHOOT)).toBeUndefined();
    },
  ),
  Strafing: {
    acts: [
      'fires at an enemy that it moves through',
      () =>
        expect(inACrowd({ rules: ['Flying'], weapons: [gun('Strafing')] }).play(THROUGH, [4, 1]).wounds).toBe(
          1,
        ),
    ],
    rests: [
      'fires at no other',
      () => {
        const game = duel(gun, { model: ['Flying'], weapon: ['Strafing'] });
        expect(game.play(THROUGH).types).not.toContain('AttackDeclared');
        expect(game.refusalOf(SHOOT)).toBe('weapon-unavailable');
      },
    ],
  },
  'Crossing Attack': {
    acts: [
      'rolls X dice at an enemy that it moves through, each 6 a wound',
      () =>
        expect(inACrowd({ rules: ['Flying', 'Crossing Attack(3)'] }).play(THROUGH, [6, 5, 6]).wounds).toBe(2),
    ],
    rests: [
      'rolls none at the enemy that it charges',
      () =>
        expect(
          duel(blade, { model: ['Flying', 'Crossing Attack(3)'] })
            .play(CHARGE, [1])
            .all('HitsRolled'),
        ).toHaveLength(1),
    ],
  },
};
