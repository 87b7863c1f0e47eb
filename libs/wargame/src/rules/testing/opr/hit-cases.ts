import { charged, charging, duel, shooting, STEADY } from '../../../testing/duels';
import { BLUE_SHOOTS } from '../../../testing/opr';
import { at, gun, moveTo, pass, SHOOT } from '../../../testing/skirmish';
import type { Outcome } from '../../../testing/skirmish';
import type { RuleCases } from '../rule-case';
import { alike } from './alike';
import {
  alsoActs,
  alsoRests,
  ANY_WEAPON,
  apOf,
  attacksOf,
  ATTACKS_OF_A_ONE,
  CHARGES,
  expectMeasure,
  FAR,
  FAR_SHOTS,
  hitsOf,
  makes,
  MELEE,
  SHOTS,
  TO_HIT,
} from './measures';

const needed = (outcome: Outcome) => outcome.first('HitsRolled').needed;

function shotAfterAdvancing(model: string[], weapon: string[] = []) {
  const game = duel(gun, { model, weapon });
  game.play(moveTo('advance', at(31, 10)));
  return game.play(SHOOT, [1]);
}

const onSix = (occasions: typeof MELEE) => (name: string) =>
  alsoRests(makes(hitsOf(6), 2, occasions, { model: [name] }), 'a 5 that is modified to 6 adds none', () =>
    expectMeasure(hitsOf(5), 1, occasions, { model: [name, 'Precise'] }),
  );

const boostOf = (name: string) =>
  alsoRests(
    makes(hitsOf(5), 2, FAR, { model: [name, name.replace(' Boost', '')] }),
    'it needs its base rule, and a 5 that hits',
    () => {
      expectMeasure(hitsOf(5), 1, FAR, { model: [name] });
      expect(shooting({ model: [name, name.replace(' Boost', '')], red: { quality: 6 } }, [5]).hits).toBe(0);
    },
  );

const againOnSix = (occasions: typeof MELEE) => (name: string) =>
  alsoRests(makes(attacksOf(6), 2, occasions, { model: [name] }), 'a 5 gives none', () =>
    expectMeasure(attacksOf(5), 1, occasions, { model: [name] }),
  );

const unpredictable = (name: string, acting: (typeof shooting)[], resting: (typeof shooting)[]) =>
  ({
    acts: [
      'rolls one die: up to 3 gives 1 AP, and 4 or more gives +1 to hit',
      () => {
        for (const attack of acting) {
          const [low, high] = [3, 4].map((die) => attack({ model: [name] }, [die, 5, 6]));
          expect([low, high].map(needed)).toEqual([4, 3]);
          expect([low, high].map((each) => each.first('DefenseRolled').groups[0].ap)).toEqual([1, 0]);
        }
      },
    ],
    rests: [
      'rolls none in other attacks, or for the target',
      () => {
        for (const attack of resting) expect(needed(attack({ model: [name] }, [1]))).toBe(4);
        for (const attack of acting) expect(needed(attack({ target: [name] }, [1]))).toBe(4);
      },
    ],
  }) as const;

export const HIT_CASES: RuleCases = {
  ...alike(['Precise', 'Precision Attacks', 'True Aim'], (name) =>
    makes(TO_HIT, 3, ANY_WEAPON, { model: [name] }),
  ),
  ...alike(['Targeting Visor', 'Buccaneer'], (name) => makes(TO_HIT, 3, FAR_SHOTS, { model: [name] })),
  ...alike(['Good Fighter', 'Precision Fighter'], (name) => makes(TO_HIT, 3, MELEE, { model: [name] })),
  ...alike(['Precision Charge', 'True Charge'], (name) => makes(TO_HIT, 3, CHARGES, { model: [name] })),
  'Good Shot': makes(TO_HIT, 3, SHOTS, { model: ['Good Shot'] }),
  'Bad Shot': makes(TO_HIT, 5, SHOTS, { model: ['Bad Shot'] }),
  'Wild Aim': makes(TO_HIT, 5, ANY_WEAPON, { model: ['Wild Aim'] }),
  Reliable: alsoActs(makes(TO_HIT, 2, ANY_WEAPON, { weapon: ['Reliable'] }), 'modifiers still count', () =>
    expectMeasure(TO_HIT, 3, ANY_WEAPON, { weapon: ['Reliable'], target: ['Evasive'] }),
  ),
  Thrust: alsoActs(makes(TO_HIT, 3, CHARGES, { weapon: ['Thrust'] }), 'adds 1 AP there too', () => {
    expectMeasure(apOf(5), 1, CHARGES, { weapon: ['Thrust'] });
    expectMeasure(apOf(5), 0, ['a blow struck back'], { weapon: ['Thrust'] });
  }),
  ...alike(['Versatile Attack', 'Watchborn', 'Vinci Tech'], (name) => {
    const choosing = (versatile: 'hit' | 'ap') => ({ model: [name], order: { versatile } });
    return alsoActs(makes(TO_HIT, 3, FAR, choosing('hit')), 'or gives 1 AP instead', () => {
      expectMeasure(apOf(5), 1, FAR, choosing('ap'));
      expectMeasure(apOf(5), 0, FAR, choosing('hit'));
      expectMeasure(TO_HIT, 4, FAR, choosing('ap'));
    });
  }),
  Unpredictable: unpredictable('Unpredictable', [shooting, charging, charged], []),
  'Unpredictable Fighter': unpredictable('Unpredictable Fighter', [charging, charged], [shooting]),
  'Unpredictable Shooter': unpredictable('Unpredictable Shooter', [shooting], [charging, charged]),

  ...alike(['Changebound', 'Machine-Fog', 'Empyrean Spirit', 'Screened'], (name) =>
    makes(TO_HIT, 5, FAR, { target: [name] }),
  ),
  Stealth: makes(TO_HIT, 5, FAR_SHOTS, { target: ['Stealth'] }),
  Evasive: makes(TO_HIT, 5, ANY_WEAPON, { target: ['Evasive'] }),
  'Melee Evasion': makes(TO_HIT, 5, MELEE, { target: ['Melee Evasion'] }),

  ...alike(['Surge', 'Ferocious', 'Devout', 'Lucky'], onSix(ANY_WEAPON)),
  ...alike(['Ferocious Boost', 'Devout Boost'], boostOf),
  Furious: onSix(CHARGES)('Furious'),
  Relentless: onSix(FAR_SHOTS)('Relentless'),
  'Brutal Fighter': onSix(MELEE)('Brutal Fighter'),
  'Point-Blank Surge': alsoRests(onSix(SHOTS)('Point-Blank Surge'), 'it ends at 12"', () => {
    expect(shooting({ model: ['Point-Blank Surge'], distance: 12 }, [6, 6, 6]).hits).toBe(2);
    expect(shooting({ model: ['Point-Blank Surge'], distance: 12.1 }, [6, 6]).hits).toBe(1);
  }),
  Sergeant: alsoRests(onSix(ANY_WEAPON)('Sergeant'), "the squad's other 6s add none", () => {
    const red = { size: 2, weapons: [{ ...gun(), count: 2 }] };
    expect(shooting({ model: ['Sergeant'], red }, [6, 6, 6, 6, 6]).hits).toBe(3);
  }),

  ...alike(['Bloodborn', 'Primal', 'Clan Warrior', 'Royal Warrior'], againOnSix(ANY_WEAPON)),
  'Predator Fighter': againOnSix(MELEE)('Predator Fighter'),
  'Predator Shooter': againOnSix(SHOTS)('Predator Shooter'),
  'Primal Boost': alsoRests(
    makes(attacksOf(5), 2, ANY_WEAPON, { model: ['Primal', 'Primal Boost'] }),
    'it needs Primal, and a 5 that hits',
    () => {
      expectMeasure(attacksOf(5), 1, ANY_WEAPON, { model: ['Primal Boost'] });
      expect(shooting({ model: ['Primal', 'Primal Boost'], red: { quality: 6 } }, [5]).hits).toBe(0);
    },
  ),
  'Bloodthirsty Fighter': alsoRests(
    makes(ATTACKS_OF_A_ONE, 2, MELEE, { model: ['Bloodthirsty Fighter'] }),
    'a 2 to block gives none',
    () => expect(charging({ model: ['Bloodthirsty Fighter'] }, [4, 2, STEADY]).wounds).toBe(1),
  ),

  Artillery: {
    acts: [
      'only holds, shoots far at +1, and is shot from far at -2',
      () => {
        const game = duel(gun, { model: ['Artillery'] });
        expect(game.refusalOf(moveTo('advance', at(31, 10)))).toBe('action-forbidden');
        expectMeasure(TO_HIT, 3, FAR_SHOTS, { model: ['Artillery'] });
        expectMeasure(TO_HIT, 6, FAR_SHOTS, { target: ['Artillery'] });
      },
    ],
    rests: [
      'changes no near shot, and no blow',
      () => {
        expectMeasure(TO_HIT, 4, ['a near shot', 'a blow struck back'], { model: ['Artillery'] });
        expectMeasure(TO_HIT, 4, ['a near shot', ...CHARGES], { target: ['Artillery'] });
      },
    ],
  },
  'Mobile Artillery': alsoRests(
    alsoActs(makes(TO_HIT, 3, FAR_SHOTS, { model: ['Mobile Artillery'] }), 'far shots at it are at -2', () =>
      expectMeasure(TO_HIT, 6, FAR_SHOTS, { target: ['Mobile Artillery'] }),
    ),
    'a move ends both, until the next round',
    () => {
      expect(needed(shotAfterAdvancing(['Mobile Artillery']))).toBe(4);
      const game = duel(gun, { model: ['Mobile Artillery'], blue: { weapons: [gun()] } });
      game.play(moveTo('advance', at(31, 10)));
      game.play(pass('red'));
      expect(needed(game.play(BLUE_SHOOTS, [1]))).toBe(4);
      expect(needed(game.turnOf('blue').play(BLUE_SHOOTS, [1]))).toBe(6);
    },
  ),
  Indirect: {
    acts: [
      'shoots over a wall and ignores its cover, and is at -1 after a move',
      () => {
        const terrain = [{ x: 28, y: 15, width: 4, height: 1, cover: true, blocksSight: true }];
        expect(shooting({ weapon: ['Indirect'], terrain }, [4, 3]).wounds).toBe(1);
        expect(needed(shotAfterAdvancing([], ['Indirect']))).toBe(5);
      },
    ],
    rests: [
      'leaves the cover that the target stands in',
      () => {
        const terrain = [{ x: 28, y: 20, width: 4, height: 4, cover: true }];
        expect(shooting({ weapon: ['Indirect'], terrain }, [4, 3]).wounds).toBe(0);
      },
    ],
  },
  'Quick Readjustment': {
    acts: [
      "lifts Indirect's penalty for moving",
      () => expect(needed(shotAfterAdvancing(['Quick Readjustment'], ['Indirect']))).toBe(4),
    ],
    rests: [
      'lifts no other',
      () => expect(needed(shotAfterAdvancing(['Quick Readjustment', 'Bad Shot'], ['Indirect']))).toBe(5),
    ],
  },
};
