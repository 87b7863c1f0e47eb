import { charged, charging, shooting, STEADY } from '../../../testing/duels';
import type { Duel } from '../../../testing/duels';
import { castingBolt, times } from '../../../testing/opr';
import { hero } from '../../../testing/skirmish';
import type { Outcome } from '../../../testing/skirmish';
import type { RuleCase } from '../rule-case';

// Most rules change one number of an attack, on some occasions. Their cases try every occasion.

type Attack = (scene: Duel, dice: number[]) => Outcome;

const ATTACKS = {
  'a far shot': (scene, dice) => shooting({ ...scene, distance: 9.1 }, dice),
  'a near shot': (scene, dice) => shooting({ ...scene, distance: 9 }, dice),
  'a far charge': (scene, dice) => charging({ ...scene, distance: 9.1 }, dice),
  'a near charge': (scene, dice) => charging({ ...scene, distance: 9 }, dice),
  'a blow struck back': charged,
  // The die to hit is the one that casts it.
  'a spell': castingBolt,
} satisfies Record<string, Attack>;
type Occasion = keyof typeof ATTACKS;

export const FAR_SHOTS: Occasion[] = ['a far shot'];
export const SHOTS: Occasion[] = ['a far shot', 'a near shot'];
export const CHARGES: Occasion[] = ['a far charge', 'a near charge'];
export const FAR: Occasion[] = ['a far shot', 'a far charge'];
export const MELEE: Occasion[] = [...CHARGES, 'a blow struck back'];
export const ANY_WEAPON: Occasion[] = [...SHOTS, ...MELEE];
export const ANY_HIT: Occasion[] = [...ANY_WEAPON, 'a spell'];

interface Measure {
  readonly name: string;
  /** Without any rule. */
  readonly usual: number;
  readonly occasions: Occasion[];
  /** `expected` tells how many dice to script, and `morale` is those that follow a wound. */
  read(attack: Attack, scene: Duel, expected: number, morale: number[]): number;
}

const measure = (name: string, usual: number, read: Measure['read'], occasions = ANY_WEAPON): Measure => ({
  name,
  usual,
  occasions,
  read,
});
const defenseOf = (outcome: Outcome) => outcome.first('DefenseRolled').groups[0];

export const TO_HIT = measure(
  'the face that hits',
  4,
  (attack, scene) => attack(scene, [1]).first('HitsRolled').needed,
);
export const TO_BLOCK = measure(
  'the face that blocks',
  4,
  (attack, scene) => defenseOf(attack(scene, [5, 6])).needed,
  ANY_HIT,
);
export const AP_LEFT = measure(
  'the AP of an AP(2) hit',
  2,
  (attack, scene) => defenseOf(attack({ ...scene, weapon: ['AP(2)'] }, [5, 6])).ap,
  ANY_HIT,
);
export const apOf = (face: number) =>
  measure(`the AP of a ${face}`, 0, (attack, scene) => defenseOf(attack(scene, [face, 6])).ap);
export const hitsOf = (face: number) =>
  measure(`the hits of a ${face}`, 1, (attack, scene, hits) => attack(scene, [face, ...times(hits, 6)]).hits);
/** The second attack shows the same face, and must earn no third. */
export const attacksOf = (face: number) =>
  measure(
    `the attacks that begin with a ${face}`,
    1,
    (attack, scene, attacks) =>
      attack(
        scene,
        times(attacks, face).flatMap((die) => [die, 6]),
      ).all('HitsRolled').length,
  );
export const WOUNDS_OF_A_ONE = measure(
  'the wounds of a 1 to block',
  1,
  (attack, scene, _, morale) => attack(scene, [4, 1, ...morale]).wounds,
);
export const ATTACKS_OF_A_ONE = measure(
  'the attacks that begin with a 1 to block',
  1,
  (attack, scene, attacks, morale) =>
    attack(scene, [...times(attacks, 4).flatMap((die) => [die, 1]), ...morale]).all('HitsRolled').length,
);
/** The reroll is a 6 too, and stands. */
export const DICE_FOR_A_SIX = measure('the dice of a 6 to block', 1, (attack, scene, dice) => {
  const { rolls, rerolled } = defenseOf(attack(scene, [4, ...times(dice, 6)]));
  return rolls.length + rerolled.length;
});

export function expectMeasure({ read }: Measure, value: number, occasions: Occasion[], scene: Duel) {
  for (const occasion of occasions) {
    const morale = MELEE.includes(occasion) ? [STEADY] : [];
    expect([occasion, read(ATTACKS[occasion], scene, value, morale)]).toEqual([occasion, value]);
  }
}

/** A rule of the attacker's is its bearer's alone. One of the target's needs every model, the hero too. */
export function makes(what: Measure, value: number, occasions: Occasion[], scene: Duel): RuleCase {
  const { model = [], weapon = [], target } = scene;
  const others = what.occasions.filter((occasion) => !occasions.includes(occasion));
  const withHero: Duel = target
    ? { ...scene, blue: { heroes: [hero()] } }
    : { blue: scene.blue, red: { size: 2, heroes: [hero({ rules: [...model, ...weapon] })] } };
  return {
    acts: [
      `makes ${what.name} ${value} in ${occasions.join(', ')}`,
      () => expectMeasure(what, value, occasions, scene),
    ],
    rests: [
      `leaves it ${what.usual} in any other attack, and if ${target ? 'the hero lacks it' : 'only the hero has it'}`,
      () => {
        expectMeasure(what, what.usual, others, scene);
        expectMeasure(what, what.usual, occasions, withHero);
      },
    ],
  };
}

/** The case, with more that the rule does. */
export const alsoActs = ({ acts, rests }: RuleCase, title: string, test: () => void): RuleCase => ({
  acts: [`${acts[0]}; ${title}`, () => [acts[1], test].forEach((check) => check())],
  rests,
});

/** The case, with more that the rule leaves alone. */
export const alsoRests = ({ acts, rests }: RuleCase, title: string, test: () => void): RuleCase => ({
  acts,
  rests: [`${rests[0]}; ${title}`, () => [rests[1], test].forEach((check) => check())],
});
