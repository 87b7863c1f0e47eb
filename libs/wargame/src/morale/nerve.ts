import { diceTest, faceChances, FACES, neededFor } from '../attacks/dice-test';
import type { DiceTest } from '../attacks/dice-test';
import type { Model } from '../battle/state';
import { entryAt } from '../entry-at';
import { totalOf } from '../rules/traits';
import type { Effect } from '../rules/traits';
import type { Cause } from '../rules/vocabulary';
import { livingKinds, unitTraits } from '../units/fighter';
import type { Fighter } from '../units/fighter';

/** Why a unit tests its morale. */
export interface Occasion {
  readonly lostMelee: boolean;
  readonly causes: readonly Cause[];
}

export const LOST_MELEE: Occasion = { lostMelee: true, causes: ['melee'] };

/** All that the rules make of one morale test. Play and the exact odds both read this. */
export interface Nerve {
  readonly test: DiceTest;
  readonly failsOutright: boolean;
  readonly secondChance: Effect | undefined;
  /** What a failure would do. A unit that is Shaken already may have nothing more to lose. */
  readonly fate: 'routed' | 'shaken' | undefined;
  /** A rule by which a failure costs wounds instead. */
  readonly price: Effect | undefined;
  /** Those that bear on the die. */
  readonly effects: readonly Effect[];
}

/** By models, or by wounds for a unit that began as one model. */
export function isAtHalfStrength({ models }: { readonly models: readonly Model[] }): boolean {
  if (models.length === 1) return 2 * entryAt(models, 0).woundsLeft <= entryAt(models, 0).maxWounds;
  return 2 * models.filter(({ woundsLeft }) => woundsLeft > 0).length <= models.length;
}

/** The best of the living models'. */
export function moraleValue(fighter: Fighter): number {
  return Math.min(6, ...livingKinds(fighter).map(({ profile }) => profile.morale ?? profile.quality));
}

export function nerveOf(fighter: Fighter, { lostMelee, causes }: Occasion): Nerve {
  const { core } = fighter.sheet.rulebook;
  const traits = unitTraits(fighter);
  const isHalved = isAtHalfStrength(fighter);
  const modifiers = [
    { source: 'half strength', value: isHalved ? core.halfStrengthMorale : 0 },
    { source: 'lost melee', value: lostMelee ? core.lostMeleeMorale : 0 },
  ].filter(({ value }) => value !== 0);
  const effects = traits
    .in('morale')
    .filter(
      ({ step, kind, when }) =>
        step === 'morale' &&
        (kind === 'modifier' || kind === 'reroll') &&
        (when.causes?.some((cause) => causes.includes(cause)) ?? true),
    );
  const surest = (kind: 'second-chance' | 'stand-fast'): Effect | undefined =>
    traits.all('morale', 'morale', kind).sort((a, b) => a.needs - b.needs)[0];
  const routs = lostMelee && (isHalved || (fighter.shaken && core.shakenRouts));
  const shakes = fighter.shaken ? undefined : 'shaken';
  const fate = routs ? 'routed' : shakes;
  return {
    test: diceTest(moraleValue(fighter), modifiers, effects),
    failsOutright: fighter.shaken && core.shakenFailsMorale,
    secondChance: surest('second-chance'),
    fate,
    price: traits.best('morale', 'wounds-instead') ?? (fate && surest('stand-fast')),
    effects,
  };
}

/** Each face that fails, with the chance that it is rolled and no second chance saves it. Failing outright is as a 1. */
export function failuresOf({ test, secondChance, failsOutright }: Nerve): { face: number; chance: number }[] {
  const stillFails = secondChance ? (secondChance.needs - 1) / 6 : 1;
  if (failsOutright) return [{ face: 1, chance: stillFails }];
  const needed = neededFor(test);
  const faces = faceChances(test, needed);
  return FACES.filter((face) => face < needed).map((face) => ({
    face,
    chance: entryAt(faces, face) * stillFails,
  }));
}

/** The wounds that `wounds-instead` costs for a die that has failed. Without a die, it is as for a 1. */
export function missedBy({ test }: Nerve, roll = 1): number {
  return Math.max(1, test.value - roll - totalOf(test.modifiers));
}
