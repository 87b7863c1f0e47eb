import { charged, charging, duel, shooting, STEADY } from '../../../testing/duels';
import { fatigued } from '../../../testing/opr';
import { at, blade, CHARGE, gun, SHOOT } from '../../../testing/skirmish';
import type { Outcome } from '../../../testing/skirmish';
import type { RuleCase, RuleCases } from '../rule-case';
import { alike } from './alike';

const UNARMED = { weapons: [] };
const kinds = (outcome: Outcome) => outcome.all('AttackDeclared').map(({ kind }) => kind);

const impact = (name: string, ap: number): RuleCase => ({
  acts: [
    `rolls X dice on the charge, each 2+ a hit of AP ${ap}, whatever its Quality and other rules`,
    () => {
      const scene = { model: [`${name}(3)`, 'Furious', 'Piercing Assault'], target: ['Evasive'] };
      const outcome = charging({ ...scene, red: { ...UNARMED, quality: 6 } }, [1, 2, 6, 6, 6]);
      expect([outcome.hits, outcome.first('DefenseRolled').groups[0].ap]).toEqual([2, ap]);
    },
  ],
  rests: [
    'rolls none when charged or fatigued',
    () => {
      const scene = { model: [`${name}(3)`], red: UNARMED };
      expect(kinds(charged(scene, []))).toEqual([]);
      expect(kinds(fatigued(duel(blade, scene)).play(CHARGE))).toEqual([]);
    },
  ],
});

export const MELEE_CASES: RuleCases = {
  Impact: impact('Impact', 0),
  'Heavy Impact': impact('Heavy Impact', 1),
  Counter: {
    acts: [
      'strikes before the charger, which loses one Impact die in all for each model with it',
      () => {
        const blue = { weapons: [{ ...blade('Counter'), count: 2 }] };
        const outcome = charging({ model: ['Impact(2)'], red: { size: 2, ...UNARMED }, blue }, [1, 1, 1, 1]);
        expect(outcome.all('HitsRolled').map(({ weapon, attacks }) => [weapon, attacks])).toEqual([
          ['Blade', 2],
          ['Impact', 2],
        ]);
      },
    ],
    rests: [
      "leaves the model's other weapons until after",
      () => {
        const blue = { size: 1, weapons: [blade('Counter'), { ...blade(), name: 'Fist' }] };
        expect(kinds(charging({ blue }, [1, 1, 1]))).toEqual(['strike-first', 'charge', 'strike-back']);
      },
    ],
  },
  'Counter-Attack': {
    acts: [
      'strikes first, and the dead do not answer',
      () =>
        expect(kinds(charging({ target: ['Counter-Attack'], blue: { weapons: [blade()] } }, [4, 1]))).toEqual(
          ['strike-first'],
        ),
    ],
    rests: [
      'takes no Impact die',
      () => {
        const scene = {
          model: ['Impact(2)'],
          red: UNARMED,
          target: ['Counter-Attack'],
          blue: { weapons: [blade()] },
        };
        expect(charging(scene, [1, 1, 1]).all('HitsRolled')[1].attacks).toBe(2);
      },
    ],
  },
  Ravage: {
    acts: [
      'rolls X dice at its turn to strike, each 6 a wound with no block',
      () => {
        for (const attack of [charging, charged]) {
          expect(attack({ model: ['Ravage(3)'], red: UNARMED }, [6, 5, 6, STEADY]).wounds).toBe(2);
        }
      },
    ],
    rests: ['rolls none when shooting', () => expect(shooting({ model: ['Ravage(3)'] }, [1]).wounds).toBe(0)],
  },
  Retaliate: {
    acts: [
      'sends X hits back for each wound in melee',
      () => {
        const scene = { weapon: ['Deadly(2)'], target: ['Retaliate(2)', 'Tough(3)'], red: { size: 5 } };
        expect(charging(scene, [4, 1, 6, 6, 6, 1, STEADY]).woundsTo('red')).toBe(1);
      },
    ],
    rests: [
      'sends none for a shot, or for an ignored wound',
      () => {
        expect(shooting({ target: ['Retaliate(2)'] }, [4, 1]).types).not.toContain('HitsInflicted');
        expect(charging({ target: ['Retaliate(2)', 'Regeneration'] }, [4, 1, 5]).types).not.toContain(
          'HitsInflicted',
        );
      },
    ],
  },
  Deathstrike: {
    acts: [
      'deals X hits to its killer in melee',
      () =>
        expect(
          charging({ target: ['Deathstrike(2)'], blue: { size: 1 } }, [4, 1, 6, 1]).woundsTo('red'),
        ).toBe(1),
    ],
    rests: [
      'deals none if it lives, or is shot',
      () => {
        expect(charging({ target: ['Deathstrike(2)', 'Tough(3)'] }, [4, 1, STEADY]).types).not.toContain(
          'HitsInflicted',
        );
        expect(shooting({ target: ['Deathstrike(2)'] }, [4, 1]).types).not.toContain('HitsInflicted');
      },
    ],
  },
  'Self-Destruct': {
    acts: [
      'deals X hits once, whether it is killed or outlives the blows',
      () => {
        const scene = { target: ['Self-Destruct(2)'], blue: { size: 1 }, red: { size: 5 } };
        for (const blows of [[4, 1], [1]]) {
          const outcome = charging(scene, [...blows, 6, 1]);
          expect([outcome.wounds, outcome.woundsTo('red')]).toEqual([1, 1]);
        }
      },
    ],
    rests: [
      'deals none when shot',
      () => expect(shooting({ target: ['Self-Destruct(2)'] }, [4, 1]).types).not.toContain('HitsInflicted'),
    ],
  },
  Fear: {
    acts: [
      "adds X to the melee's total for each model",
      () => {
        const blue = { weapons: [{ ...blade(), attacks: 3 }] };
        const outcome = charging({ model: ['Fear(2)', 'Tough(9)'], red: { size: 2 }, blue }, [
          1,
          4,
          4,
          4,
          1,
          1,
          1,
          STEADY,
        ]);
        expect(outcome.first('MeleeResolved').loserId).toBe('blue');
      },
    ],
    rests: [
      'counts nothing for the dead',
      () =>
        expect(
          charging({ target: ['Fear(1)'], blue: { size: 2 } }, [4, 1]).first('MeleeResolved').loserId,
        ).toBeNull(),
    ],
  },
  ...alike(['Harassing', 'Guerrilla', 'Hit & Run'], (name) => ({
    acts: [
      'moves 3" in any direction after shooting or a melee',
      () => {
        const [shooter, charger] = [duel(gun, { model: [name] }), duel(blade, { model: [name] })];
        shooter.play({ ...SHOOT, retreatTo: at(30, 13) }, [1]);
        charger.play({ ...CHARGE, path: [at(30, 21)], retreatTo: at(33, 21) }, [1]);
        expect([shooter, charger].map((game) => game.unit('red').position)).toEqual([at(30, 13), at(33, 21)]);
      },
    ],
    rests: [
      'moves no further, and not unless every model has it',
      () => {
        expect(duel(gun, { model: [name] }).refusalOf({ ...SHOOT, retreatTo: at(30, 13.1) })).toBe('too-far');
        const mixed = duel(gun, { model: [`1x ${name}`], red: { size: 2 } });
        expect(mixed.refusalOf({ ...SHOOT, retreatTo: at(30, 13) })).toBe('cannot-fall-back');
      },
    ],
  })),
};
