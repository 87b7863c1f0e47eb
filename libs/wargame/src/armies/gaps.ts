import type { Gap } from '@skald/engine/rules';
import type { WargameContent } from '../rules/content';
import type { EffectDefinition, RuleDefinition } from '../rules/rule-definition';
import { readRule } from '../rules/rule-name';
import type { Rulebook } from '../rules/rulebook';
import { giftOf, rulesOfSpell } from '../spells/spell';
import type { Spell } from '../spells/spell';
import { spellsOf } from '../spells/spellbook';
import { profilesOf, writtenRulesOf } from './army';
import type { Army, ArmyUnit } from './army';
import { withIds } from './unit-ids';

type Remark = Pick<Gap, 'rule' | 'kind' | 'detail'>;

/** A simulation's report has to fit in one event. No real list comes near this. */
const MOST_GAPS = 500;

/**
 * What each unit has that is not played as it is written. With `forOdds`, also what can change an attack in a battle, and
 * is no part of the odds of one.
 */
export function gapsOf(army: Army, content: WargameContent, forOdds = false): Gap[] {
  let ofSpells: Remark[] | undefined;
  const gaps = withIds(army.units).flatMap((unit) => {
    const rules = rulesOf(unit, army, content.rulebook);
    const casts = rules.some(({ effects }) =>
      effects.some(({ kind }) => kind === 'cast-spells' || kind === 'cast-with-tokens'),
    );
    const usesFaction = rules.some(({ effects }) => effects.some(({ kind }) => kind === 'faction-rules'));
    const remarks = [
      ...unplayed(
        [...profilesOf(unit).flatMap(writtenRulesOf), ...((usesFaction && army.factionRules) || [])],
        content.rulebook,
      ),
      ...idleOnWeapons(unit, content.rulebook),
      ...approximated([...rules, ...definitionsOf(rules.flatMap(giftsOf), content.rulebook)]),
      ...(casts ? (ofSpells ??= spellRemarks(army, content)) : []),
      ...(forOdds ? uncounted(rules) : []),
    ];
    const distinct = new Map(remarks.map((remark) => [`${remark.kind} ${remark.rule}`, remark]));
    return [...distinct.values()].map((remark) => ({ unitId: unit.id, unit: unit.name, ...remark }));
  });
  const [next] = gaps.slice(MOST_GAPS);
  if (!next) return gaps;
  return [
    ...gaps.slice(0, MOST_GAPS),
    { ...next, detail: `This and ${gaps.length - MOST_GAPS - 1} more are too many to list.` },
  ];
}

/** All that its models and weapons have, and those that these stand for. */
function rulesOf(unit: ArmyUnit, { factionRules }: Army, rulebook: Rulebook): RuleDefinition[] {
  return definitionsOf(profilesOf(unit).flatMap(writtenRulesOf), rulebook, factionRules);
}

function definitionsOf(
  written: readonly string[],
  rulebook: Rulebook,
  factionRules?: readonly string[],
): RuleDefinition[] {
  return [...new Set(rulebook.withGranted(rulebook.findAll(written), factionRules).map(({ rule }) => rule))];
}

function giftsOf({ effects }: RuleDefinition): string[] {
  return effects.flatMap(({ kind, rules = [] }) => (kind.startsWith('grant-') ? rules : []));
}

function unplayed(written: readonly string[], rulebook: Rulebook): Remark[] {
  return [...new Set(written)]
    .filter((text) => !rulebook.knows(text))
    .map((text) => ({
      rule: readRule(text).name || text,
      kind: 'unplayed',
      detail: rulebook.defines(text)
        ? 'As it is written and defined, it has no effect.'
        : 'This rulebook does not define it, so it does nothing.',
    }));
}

function actsOnWeapon({ affects, kind }: EffectDefinition): boolean {
  return affects === 'weapon' || kind === 'faction-rules';
}

function idleInSpell(spell: Spell, rulebook: Rulebook): Remark[] {
  const works = (text: string): boolean =>
    text === giftOf(spell)
      ? rulebook.worksAsGift(text, spell.marks !== undefined) || rulebook.keywordOf(text) !== undefined
      : rulebook.effectsOf(text).some(actsOnWeapon);
  return rulesOfSpell(spell)
    .filter((text) => rulebook.knows(text) && !works(text))
    .map((text) => ({ rule: readRule(text).name, kind: 'unplayed', detail: 'It can do nothing there.' }));
}

function idleOnWeapons(unit: ArmyUnit, rulebook: Rulebook): Remark[] {
  return profilesOf(unit)
    .flatMap(({ weapons = [] }) => weapons)
    .flatMap(({ name, rules = [] }) =>
      rules
        .filter((text) => rulebook.knows(text) && !rulebook.effectsOf(text).some(actsOnWeapon))
        .map((text): Remark => ({
          rule: readRule(text).name,
          kind: 'unplayed',
          detail: `It is a rule for models, and does nothing on ${name}.`,
        })),
    );
}

function approximated(rules: readonly RuleDefinition[]): Remark[] {
  return rules.flatMap(({ name, approximation }) =>
    approximation === undefined ? [] : [{ rule: name, kind: 'approximated', detail: approximation }],
  );
}

function spellRemarks(army: Army, content: WargameContent): Remark[] {
  const { rulebook } = content;
  const spells = spellsOf(army, content);
  const ofTheirRules = spells.flatMap((spell) => {
    const written = rulesOfSpell(spell);
    const remarks = [
      ...unplayed(written, rulebook),
      ...idleInSpell(spell, rulebook),
      ...approximated(definitionsOf(written, rulebook)),
    ];
    return remarks.map((remark) => ({ ...remark, detail: `In the spell ${spell.name}. ${remark.detail}` }));
  });
  return [
    ...(army.spells ? [] : spells).map(({ name }): Remark => ({
      rule: name,
      kind: 'stand-in',
      detail: "The list has no spells, so it casts this one of Skald's own.",
    })),
    ...(army.unplayedSpells ?? []).map(({ name, cause }): Remark => ({
      rule: name,
      kind: 'unplayed',
      detail: `This spell is left out: ${cause}.`,
    })),
    ...ofTheirRules,
  ];
}

function uncounted(rules: readonly RuleDefinition[]): Remark[] {
  const isApart = ({ step, kind }: EffectDefinition): boolean =>
    (step === 'power' && kind !== 'place') ||
    (step === 'cast' && kind !== 'relay') ||
    kind === 'in-passing' ||
    (step === 'move' && kind === 'roll-wounds');
  return rules
    .filter(({ effects }) => effects.some(isApart))
    .map(({ name }) => ({
      rule: name,
      kind: 'uncounted',
      detail: 'It is played in battles, but is no part of a shot or a melee.',
    }));
}
