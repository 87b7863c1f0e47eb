import { BOLT, charging, duel, shooting } from '../../../testing/duels';
import type { Duel } from '../../../testing/duels';
import { bolt, CASTER, times, withTokens } from '../../../testing/opr';
import { gun, hero, pass, skirmish } from '../../../testing/skirmish';
import type { Outcome, Troop } from '../../../testing/skirmish';
import type { RuleCase, RuleCases } from '../rule-case';
import { alike } from './alike';

/** The test waits for the end of the caster's activation. */
function afterCasting(scene: Duel, [cast, block, ...morale]: number[]) {
  const game = withTokens(duel(gun, { ...scene, red: CASTER, redArmy: { spells: [bolt()] } }), 1);
  game.play(BOLT, [cast, block]);
  return game.play(pass('red'), morale);
}

/** The face that blue needs in the test that follows a wound, which halves it. */
const needs = (attack: typeof shooting, blue: Troop) =>
  attack({ blue: { size: 2, ...blue } }, [4, 1, 6]).first('MoraleTested').needed;
const needsAfterEach = (rule: string) =>
  [shooting, charging, afterCasting].map((attack) => needs(attack, { rules: [rule] }));
const needsAfterMelee = (blue: Troop) => needs(charging, { size: 4, ...blue });

const forAll = (name: string, faces: number[]): RuleCase => ({
  acts: [
    `passes on ${faces.join('+, ')}+ after a shot, a melee and a spell`,
    () => expect(needsAfterEach(name)).toEqual(faces),
  ],
  rests: [
    'does nothing if the hero lacks it',
    () => expect(needsAfterMelee({ rules: [name], heroes: [hero()] })).toBe(4),
  ],
});

const fate = ({ types }: Outcome) => types.filter((type) => type === 'UnitShaken' || type === 'UnitRouted');

/** Red is Shaken after its activation, and blue's ends the round. */
function nextOpening(red: Troop, dice: number[]) {
  const game = skirmish({ red });
  game.play(pass('red'));
  game.shaken('red').play(pass('blue'), dice);
  return game.unit('red');
}

export const MORALE_CASES: RuleCases = {
  ...alike(['Banner', 'Courage'], (name) => ({
    acts: [
      "adds 1 to the unit's tests",
      () => {
        expect(needsAfterEach(name)).toEqual([3, 3, 3]);
        expect(needsAfterMelee({ rules: [name], heroes: [hero()] })).toBe(3);
      },
    ],
    rests: [
      'adds no more for a second',
      () => expect(needsAfterMelee({ rules: [name], heroes: [hero({ rules: [name] })] })).toBe(3),
    ],
  })),
  ...alike(['Hive Bond', 'Hold the Line'], (name) => forAll(name, [3, 3, 4])),
  Emboldened: forAll('Emboldened', [3, 3, 3]),
  Dread: forAll('Dread', [5, 5, 5]),
  Fearless: {
    acts: [
      'passes a failed test on a further 4+, whatever its Quality',
      () => {
        const scene = { target: ['Fearless'], blue: { quality: 6 } };
        expect([4, 3].map((die) => fate(charging(scene, [4, 1, 5, die])))).toEqual([[], ['UnitShaken']]);
      },
    ],
    rests: [
      'rolls nothing if the hero lacks it',
      () =>
        expect(fate(charging({ target: ['Fearless'], blue: { heroes: [hero()] } }, [4, 1, 3]))).toEqual([
          'UnitShaken',
        ]),
    ],
  },
  'No Retreat': {
    acts: [
      'stands, and loses a wound that nothing ignores for each 1 to 3 of a die for each wound left',
      () => {
        const blue = {
          size: 2,
          rules: ['No Retreat', 'Regeneration', 'Tough(2)'],
          heroes: [hero({ rules: ['Regeneration'] })],
        };
        const outcome = charging({ blue }, [4, 1, 1, 1, 3, ...times(3, 4)]);
        expect([fate(outcome), outcome.wounds]).toEqual([[], 2]);
      },
    ],
    rests: [
      'needs more than half of the models',
      () =>
        expect(fate(charging({ target: ['4x No Retreat'], blue: { size: 9 } }, [4, 1, 1]))).toEqual([
          'UnitShaken',
        ]),
    ],
  },
  ...alike(['Battleborn', 'Vale Oath', 'Honor Code', 'Unmovable', 'Steadfast'], (name) => ({
    acts: [
      'recovers on 4+ as a round opens',
      () => expect([4, 3].map((die) => nextOpening({ rules: [name] }, [die]).shaken)).toEqual([false, true]),
    ],
    rests: [
      'rolls nothing if the hero lacks it',
      () => expect(nextOpening({ size: 2, rules: [name], heroes: [hero()] }, []).shaken).toBe(true),
    ],
  })),
};
