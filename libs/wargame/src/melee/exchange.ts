import type { Attack } from '../attacks/attack';
import { declareAttack } from '../attacks/declare';
import type { Infliction } from '../attacks/infliction';
import type { AttackKind } from '../attacks/resolve-attack';
import { situationOf } from '../attacks/situation';
import { isSpentByUse, usableWeapons } from '../attacks/weapon-choice';
import type { Model } from '../battle/state';
import { cached } from '../cached';
import { entryAt } from '../entry-at';
import type { Budget } from '../odds/budget';
import type { Modifier } from '../rules/rule-notes';
import type { Rulebook } from '../rules/rulebook';
import type { Effect } from '../rules/traits';
import type { Choice } from '../rules/vocabulary';
import { isAlive, livingKinds } from '../units/fighter';
import type { Fighter } from '../units/fighter';
import { bareArmament } from '../units/unit-sheet';
import type { Armament } from '../units/unit-sheet';

// Who strikes when in a melee, and with what. It rolls no dice: play and the exact odds both follow it.

/** A melee, as the charge and the two sides' choices leave it. */
export interface Melee {
  /** Between the units as they fight. */
  readonly distance: number;
  /** Between them before the charge, if that is known. */
  readonly runUp: number | undefined;
  readonly strikesBack: boolean;
  /** The charger's weapons, if it chose among them. */
  readonly weaponIds?: readonly (string | undefined)[] | undefined;
  readonly model?: number | undefined;
  readonly choice?: Choice | undefined;
}

/** One side's turn to strike. */
export interface Bout {
  readonly by: 'charger' | 'defender';
  readonly kind: AttackKind;
  /** With the models that both sides have by then. */
  plan(striker: Fighter, target: Fighter, payer?: Budget): Attack;
}

type Wanted = (armament: Armament) => boolean;

export function boutsOf(melee: Melee, charger: Fighter, defender: Fighter): Bout[] {
  if (!melee.strikesBack) return [chargersBout(melee)];
  const { strikeBackSpends, chargeRollsFirst } = defender.sheet.rulebook.core;
  const mayUse: Wanted = (armament) => strikeBackSpends || !isSpentByUse(armament, 'melee');
  const quick = usableWeapons(
    { fighter: defender, target: charger, situation: { phase: 'melee', distance: melee.distance } },
    (armament) => mayUse(armament) && armament.traits.best('melee', 'strike-first') !== undefined,
  );
  // Not by identity, since the sheet is another one if an aura's bearer dies in between.
  const isQuick: Wanted = ({ id, weapon, carriers }) =>
    quick.some(
      ({ armament }) =>
        armament.id === id &&
        armament.weapon.name === weapon.name &&
        armament.carriers.some((model) => carriers.includes(model)),
    );
  const last = defendersBout(melee, 'strike-back', (armament) => mayUse(armament) && !isQuick(armament));
  if (quick.length === 0) return [chargersBout(melee), last];

  const first = defendersBout(melee, 'strike-first', isQuick);
  if (!chargeRollsFirst) return [first, chargersBout(melee), last];
  const isForCharging: Wanted = ({ sideRoll }) => sideRoll?.when.charging === true;
  return [
    chargersBout(melee, isForCharging),
    first,
    chargersBout(melee, (armament) => !isForCharging(armament)),
    last,
  ];
}

export function chargersBout({ distance, runUp, weaponIds, model, choice }: Melee, wanted?: Wanted): Bout {
  return {
    by: 'charger',
    kind: 'charge',
    plan(fighter, target, payer) {
      const { rulebook } = fighter.sheet;
      const from = rulebook.core.distanceBeforeCharge ? runUp : distance;
      const situation = situationOf(fighter, target, {
        phase: 'melee',
        distance: from,
        charging: true,
        choice,
      });
      const armings = usableWeapons(
        { fighter, target, situation },
        (armament) => (weaponIds?.includes(armament.id) ?? true) && (wanted?.(armament) ?? true),
      );
      const named = model !== undefined && isAlive(target.models, model) ? model : undefined;
      return declareAttack(rulebook, armings, target, situation, named, payer);
    },
  };
}

/** A unit that is charged takes every default. */
function defendersBout({ distance }: Melee, kind: AttackKind, wanted: Wanted): Bout {
  return {
    by: 'defender',
    kind,
    plan(fighter, target, payer) {
      const situation = situationOf(fighter, target, { phase: 'melee', distance });
      const armings = usableWeapons({ fighter, target, situation }, wanted);
      return declareAttack(fighter.sheet.rulebook, armings, target, situation, undefined, payer);
    },
  };
}

/** The hits that a unit sends back for the wounds and the deaths of one bout. Those that these cause send none. */
export function reprisalsOf(
  { sheet, models }: Fighter,
  after: readonly Model[],
  killed: readonly number[],
  melee: Melee,
): Infliction[] {
  const forWounds = sheet.models.flatMap(({ traits }, index) => {
    const wounds = entryAt(models, index).woundsLeft - entryAt(after, index).woundsLeft;
    if (wounds === 0) return [];
    return traits
      .all('melee', 'allocation', 'inflict-hits')
      .map(({ rule, value }) => ({ rule, value: value * wounds }));
  });
  const forDeaths = killed.flatMap((index) =>
    entryAt(sheet.models, index).traits.all('melee', 'death', 'inflict-hits'),
  );
  return plainHits([...forWounds, ...forDeaths], sheet.rulebook, melee);
}

/** The models that die once both sides have struck, and the hits that they deal. */
export function burnOutOf(
  { sheet, models }: Fighter,
  melee: Melee,
): { models: number[]; hits: Infliction[] } {
  const effectsOf = (index: number): Effect[] =>
    entryAt(sheet.models, index).traits.all('melee', 'melee-result', 'burn-out');
  const isPossible = sheet.kinds.some(({ traits }) => traits.best('melee', 'burn-out'));
  const doomed = isPossible
    ? [...models.keys()].filter((index) => isAlive(models, index) && effectsOf(index).length > 0)
    : [];
  return { models: doomed, hits: plainHits(doomed.flatMap(effectsOf), sheet.rulebook, melee) };
}

/** The effects that count for a side as wounds that it caused: one for each living model that has any. */
export function swayOf(fighter: Fighter): Effect[] {
  return livingKinds(fighter).flatMap(({ traits }) => traits.all('melee', 'melee-result', 'modifier'));
}

export function summedByRule(effects: readonly Pick<Effect, 'rule' | 'value'>[]): Modifier[] {
  const sums = new Map<string, number>();
  for (const { rule, value } of effects) sums.set(rule, (sums.get(rule) ?? 0) + value);
  return [...sums].map(([source, value]) => ({ source, value }));
}

/** By the rule's name. Keeping them lets what is worked out for a source be kept too. */
const plainSources = new WeakMap<Rulebook, Map<string, Armament>>();

function plainHits(
  effects: readonly Pick<Effect, 'rule' | 'value'>[],
  rulebook: Rulebook,
  { distance }: Melee,
): Infliction[] {
  return summedByRule(effects).map(({ source: name, value: hits }) => {
    const sources = cached(plainSources, rulebook, () => new Map());
    const source = cached(sources, name, () => bareArmament(name, [], rulebook));
    return { source, hits, phase: 'melee', distance };
  });
}
