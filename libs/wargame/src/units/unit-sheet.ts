import { profilesOf } from '../armies/army';
import type { ArmyUnit, Profile, Weapon } from '../armies/army';
import { cached } from '../cached';
import { entryAt } from '../entry-at';
import type { HeldRule, Rulebook } from '../rules/rulebook';
import { Traits } from '../rules/traits';
import type { Effect } from '../rules/traits';
import { dealRules, dealWeapons } from './deal';

/** Models of one profile that have the same rules. */
export interface ModelKind {
  readonly profile: Profile;
  readonly held: readonly HeldRule[];
  readonly traits: Traits;
  readonly keywords: readonly string[];
  readonly isHero: boolean;
  readonly toughness: number;
}

/** The copies of one weapon whose carriers attack alike. */
export interface Armament {
  /** `w1`, `w2`, … as listed. Attacks that need no weapon have none. */
  readonly id: string | undefined;
  readonly weapon: Weapon;
  readonly quality: number;
  /** The weapon's rules and its carriers'. */
  readonly traits: Traits;
  /** Those of them that can add to the number of attacks. */
  readonly ownTraits: Traits;
  /** A model for each copy. */
  readonly carriers: readonly number[];
  /** Set for the dice that a rule rolls by itself, against a number of its own. */
  readonly sideRoll: Effect | undefined;
  /** It attacks only an enemy that the unit moves through. */
  readonly inPassing: boolean;
}

/** A rule that some models give to their whole unit for as long as one of them lives. */
export interface Aura {
  readonly held: HeldRule;
  readonly bearers: readonly number[];
}

/** A unit's rules, compiled: all that does not change as it is wounded. */
export interface UnitSheet {
  readonly rulebook: Rulebook;
  readonly kinds: readonly ModelKind[];
  /** The kind of each model, in the order of the state. */
  readonly models: readonly ModelKind[];
  readonly armaments: readonly Armament[];
  readonly auras: readonly Aura[];
  /** Some rule needs most of the models, so it matters how many of each kind are alive. */
  readonly countsModels: boolean;
}

export interface SheetContext {
  readonly rulebook: Rulebook;
  readonly factionRules: readonly string[] | undefined;
  /** What auras and spells give to every model. */
  readonly unitWide: readonly HeldRule[];
}

/** What a model strikes with when a rule of its own gives it attacks. */
const NO_WEAPON: Weapon = { name: 'plain attacks', attacks: 0 };

export function compileSheet(unit: ArmyUnit, context: SheetContext): UnitSheet {
  const models: ModelKind[] = [];
  const armaments: Armament[] = [];
  const auras: (Aura & { bearers: number[] })[] = [];
  let weaponCount = 0;
  for (const profile of profilesOf(unit)) {
    const first = models.length;
    const kinds = new Map<string, ReturnType<typeof compileKind>>();
    for (const rules of dealRules(profile, context.rulebook)) {
      const compiled = cached(kinds, rules.join('\n'), () => compileKind(profile, rules, context, auras));
      for (const bearers of compiled.bears) bearers.push(models.length);
      models.push(compiled.kind);
    }
    const arm = (weapon: Weapon, id: string | undefined, carriers: number[]): void => {
      const inUnit = carriers.map((model) => first + model);
      armaments.push(...armamentsOf(weapon, id, inUnit, models, context));
    };
    const everyone = Array.from({ length: profile.size }, (_, model) => model);
    const givesAttacks = (model: number): boolean =>
      entryAt(models, first + model).traits.all('melee', 'declaration', 'extra-attacks').length > 0;
    armaments.push(...sideRollsOf(models, first, context.rulebook));
    arm(NO_WEAPON, undefined, everyone.filter(givesAttacks));
    dealWeapons(profile).forEach((carriers, i) => {
      arm(entryAt(profile.weapons ?? [], i), `w${++weaponCount}`, carriers);
    });
  }
  const kinds = [...new Set(models)];
  const countsModels = kinds.some(({ held }) => held.some(({ rule }) => rule.models === 'most'));
  return { rulebook: context.rulebook, kinds, models, armaments, auras, countsModels };
}

/** A source of attacks or hits that is no weapon, and so has no rules but those that it is given. */
export function bareArmament(
  name: string,
  rules: readonly string[],
  rulebook: Rulebook,
  more: readonly HeldRule[] = [],
): Armament {
  const traits = Traits.of([...rulebook.withGranted(rulebook.findAll(rules), undefined), ...more]);
  return {
    id: undefined,
    weapon: { name, attacks: 1 },
    quality: 6,
    traits,
    ownTraits: traits,
    carriers: [],
    sideRoll: undefined,
    inPassing: false,
  };
}

/** Those of the models from `first` on. Models with the same rule at the same rating roll together. */
function sideRollsOf(models: readonly ModelKind[], first: number, rulebook: Rulebook): Armament[] {
  const byEffect = new Map<string, Armament & { carriers: number[] }>();
  for (const kind of new Set(models.slice(first))) {
    const { traits } = kind;
    const rolls = [
      ...traits.all('melee', 'declaration', 'roll-hits'),
      ...traits.all('melee', 'declaration', 'roll-wounds'),
      ...traits.all('movement', 'move', 'roll-wounds'),
    ];
    for (const sideRoll of rolls) {
      const key = JSON.stringify(sideRoll);
      const armament = byEffect.get(key) ?? {
        ...bareArmament(sideRoll.rule, sideRoll.rules, rulebook),
        weapon: { name: sideRoll.rule, attacks: sideRoll.value },
        carriers: [],
        sideRoll,
        inPassing: sideRoll.step === 'move',
      };
      armament.carriers.push(...[...models.keys()].filter((model) => models[model] === kind));
      byEffect.set(key, armament);
    }
  }
  return [...byEffect.values()];
}

function compileKind(
  profile: Profile,
  written: readonly string[],
  { rulebook, factionRules, unitWide }: SheetContext,
  auras: (Aura & { bearers: number[] })[],
): { kind: ModelKind; bears: number[][] } {
  const found = rulebook.findAll(written);
  const own = found.filter(({ isAura }) => !isAura);
  const borne = [...found, ...rulebook.withGranted(own, factionRules)].filter(({ isAura }) => isAura);
  // A bearer gets its aura as the rest of the unit does, and so not a second time from the rule that granted it.
  const held = rulebook
    .withGranted([...own, ...unitWide], factionRules)
    .filter((rule) => !rule.isAura || unitWide.includes(rule) || !borne.some((aura) => isSame(aura, rule)));
  const traits = Traits.of(held);
  const names = [...written, ...held.map(({ rule }) => rule.name)];
  const bears = borne.map((aura) => {
    const twin = auras.find(({ held: other }) => isSame(other, aura));
    if (!twin) auras.push({ held: aura, bearers: [] });
    return (twin ?? entryAt(auras, auras.length - 1)).bearers;
  });
  const kind = {
    profile,
    held,
    traits,
    keywords: [...new Set(names.flatMap((name) => rulebook.keywordOf(name) ?? []))],
    isHero: traits.best('any', 'join') !== undefined,
    toughness: traits.best('any', 'toughness')?.value ?? 1,
  };
  return { kind, bears };
}

/** One weapon is rolled in one go, unless its carriers differ in a rule that touches their attacks. */
function armamentsOf(
  weapon: Weapon,
  id: string | undefined,
  carriers: readonly number[],
  models: readonly ModelKind[],
  { rulebook, factionRules }: SheetContext,
): Armament[] {
  const own = rulebook.withGranted(rulebook.findAll(weapon.rules ?? []), factionRules);
  const bySignature = new Map<string, Armament & { carriers: number[] }>();
  for (const kind of new Set(carriers.map((model) => entryAt(models, model)))) {
    const held = kind.held.filter(({ rule }) => rule.effects.some(({ affects }) => affects === 'weapon'));
    const traits = Traits.of([...own, ...held]);
    // In melee a model's extra attacks are made with no weapon, and not once more with each that it carries.
    const ownTraits = id === undefined || weapon.range ? traits : Traits.of(own);
    const signature = signatureOf(held);
    const armament = bySignature.get(signature) ?? {
      id,
      weapon,
      quality: kind.profile.quality,
      traits,
      ownTraits,
      carriers: [],
      sideRoll: undefined,
      // Asking the traits works out all their effects, which most weapons of a large unit never need.
      inPassing:
        [...own, ...held].some(mayAttackInPassing) && traits.best('shooting', 'in-passing') !== undefined,
    };
    armament.carriers.push(...carriers.filter((model) => models[model] === kind));
    bySignature.set(signature, armament);
  }
  return [...bySignature.values()];
}

function mayAttackInPassing({ rule }: HeldRule): boolean {
  return rule.effects.some(({ kind }) => kind === 'in-passing');
}

function isSame(one: HeldRule, other: HeldRule): boolean {
  return one.rule === other.rule && signatureOf([one]) === signatureOf([other]);
}

function signatureOf(held: readonly HeldRule[]): string {
  return held.map(({ rule, rating, phases }) => `${rule.id}/${rating}/${phases.join()}`).join('\n');
}
