import { compareText, suggestName } from '@skald/engine/rules';
import type { Path, ShapeProblem } from '@skald/engine/rules';
import { entryAt } from '../entry-at';
import { WARGAME_LIMITS as LIMITS } from '../limits';
import type { WargameContent } from '../rules/content';
import type { Core } from '../rules/core';
import { isRated } from '../rules/rule-definition';
import { nameKey, readRule } from '../rules/rule-name';
import { rulesOfSpell } from '../spells/spell';
import { freshFighter, maxWoundsOf } from '../units/fighter';
import type { ModelKind } from '../units/unit-sheet';
import { modelCountOf, profilesOf, writtenRulesOf } from './army';
import type { Army, ArmyUnit, Profile } from './army';

/** What the schema cannot see: faults that take content, or several fields, to find. */
export function faultsOf(army: Army, content: WargameContent): ShapeProblem[] {
  const spellIds = (army.spells ?? []).map((spell) => (typeof spell === 'string' ? spell : spell.id));
  const spellFaults = (army.spells ?? []).flatMap((spell, index): ShapeProblem[] => {
    const path = ['spells', index];
    if (typeof spell === 'string' && !content.spells.has(spell)) {
      return [{ path, message: `names no spell${suggestName(spell, content.spells.keys())}` }];
    }
    return spellIds.indexOf(spellIds[index] ?? '') < index ? [{ path, message: 'is listed twice' }] : [];
  });
  return [
    ...army.units.flatMap((unit, index) => unitFaults(army, unit, ['units', index], content)),
    ...spellFaults,
  ];
}

/** The units that their heroes make too large. */
export function sizeFaultsOf({ units }: Army): ShapeProblem[] {
  return units.flatMap((unit, index) => sizeFaults(unit, ['units', index]));
}

/** The names of the rules that do nothing, sorted: no content defines them, or defines them with no effect. */
export function unknownRulesOf(
  { units, factionRules = [], spells = [] }: Army,
  { rulebook }: WargameContent,
): string[] {
  const written = new Set([
    ...units.flatMap(profilesOf).flatMap(writtenRulesOf),
    ...factionRules,
    ...spells.flatMap((spell) => (typeof spell === 'string' ? [] : rulesOfSpell(spell))),
  ]);
  const names = [...written]
    .filter((text) => !rulebook.knows(text))
    .map((text) => readRule(text).name || text);
  return [...new Map(names.map((name) => [nameKey(name), name])).values()].sort(compareText);
}

/** A sentence for each unit or hero that an army may have one of, and has more of. */
export function doubledUnits({ units }: Army, { rulebook }: WargameContent): string[] {
  const profiles = units.flatMap(profilesOf);
  const sentences = profiles.flatMap(({ name, rules = [] }) => {
    const rule = rules.find((text) => rulebook.effectsOf(text).some(({ kind }) => kind === 'one-per-army'));
    const copies = rule === undefined ? 0 : profiles.filter((other) => other.name === name).length;
    return copies > 1
      ? [`${name} has ${readRule(rule ?? '').name}, so an army may have one, and this has ${copies}`]
      : [];
  });
  return [...new Set(sentences)];
}

/** What is read in a way that its writer may not have meant. */
export function warningsAbout(army: Army, content: WargameContent): string[] {
  const [{ units }, { rulebook }] = [army, content];
  const warnings = units.flatMap(profilesOf).flatMap((profile) =>
    [...new Set(writtenRulesOf(profile))].flatMap((text) => {
      const { rating, count = 0 } = readRule(text);
      const rule = rulebook.find(text)?.rule;
      const about = `${profile.name}: ${text}`;
      if (count > profile.size) {
        return `${about} is on more models than the ${profile.size} that it has; each has it once`;
      }
      // The rating in a name with a suffix is that of the rule which it gives.
      if (!rule || rule.suffix || isRated(rule) === (rating !== undefined)) return [];
      return rating === undefined
        ? `${about} has no rating, and counts as 1`
        : `${about} takes no rating; it is ignored`;
    }),
  );
  return [...new Set(warnings), ...doubledUnits(army, content)];
}

function unitFaults(army: Army, unit: ArmyUnit, path: Path, { rulebook }: WargameContent): ShapeProblem[] {
  const tooMany = sizeFaults(unit, path);
  if (tooMany.length > 0) return tooMany;
  const faults = profilesOf(unit).flatMap((profile, index) =>
    pairFaults(profile, index > 0 ? [...path, 'heroes', index - 1] : path),
  );
  const { sheet, models } = freshFighter(unit, rulebook, army.factionRules);
  const wounds = maxWoundsOf(models);
  if (wounds > LIMITS.woundsPerUnit) {
    faults.push({ path, message: `has ${wounds} wounds, and a unit has at most ${LIMITS.woundsPerUnit}` });
  }
  let model = unit.size;
  unit.heroes?.forEach((hero, index) => {
    const cause = whyNotJoin(entryAt(sheet.models, model), index, unit, rulebook.core);
    model += hero.size;
    if (cause !== undefined) {
      faults.push({ path: [...path, 'heroes', index], message: `cannot join ${unit.name}: ${cause}` });
    }
  });
  return faults;
}

function whyNotJoin(
  { isHero, toughness, profile: { name } }: ModelKind,
  earlier: number,
  { size }: ArmyUnit,
  core: Core,
): string | undefined {
  if (!isHero) return `${name} has no rule that lets it`;
  if (toughness > core.heroToughness) {
    return `${name} has ${toughness} wounds, and in this rulebook a hero that joins has at most ${core.heroToughness}`;
  }
  if (size < core.leastModelsJoined) {
    return `in this rulebook a hero joins only a unit of ${core.leastModelsJoined} models or more`;
  }
  return earlier < core.heroesPerUnit
    ? undefined
    : `in this rulebook the heroes in a unit are ${core.heroesPerUnit} at most`;
}

function sizeFaults(unit: ArmyUnit, path: Path): ShapeProblem[] {
  const count = modelCountOf(unit);
  const message = `has ${count} models with its heroes, and a unit has at most ${LIMITS.modelsPerUnit}`;
  return count > LIMITS.modelsPerUnit ? [{ path, message }] : [];
}

function pairFaults({ weapons = [] }: Profile, path: Path): ShapeProblem[] {
  return weapons.flatMap(({ linkedTo }, index) => {
    const others = weapons.filter((_, other) => other !== index).map(({ name }) => name);
    if (linkedTo === undefined || others.some((name) => nameKey(name) === nameKey(linkedTo))) return [];
    return [
      {
        path: [...path, 'weapons', index, 'linkedTo'],
        message: `names no other weapon of the unit${suggestName(linkedTo, others)}`,
      },
    ];
  });
}
