import { REFUSALS } from '../refusals';
import { wargameEventSchema } from '../battle/events';
import { SWITCHES } from '../rules/core';
import type { Core } from '../rules/core';
import { EFFECT_FORMS } from '../rules/effect-forms';
import { isRated } from '../rules/rule-definition';
import type { RuleDefinition } from '../rules/rule-definition';
import { opr, shipped } from './skirmish';

const code = (names: readonly string[]) => names.map((name) => `\`${name}\``).join(', ');

function table(heads: string[], rows: string[][]) {
  return [heads, heads.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

const titleOf = (rule: RuleDefinition) =>
  `${rule.suffix ? '… ' : ''}${rule.name}${isRated(rule) ? '(X)' : ''}`;

/** A row for each effect, with all the rules that have it. */
function rowsOfAlike(rules: readonly RuleDefinition[]) {
  const byDescription = new Map<string, RuleDefinition[]>();
  for (const rule of rules) {
    byDescription.set(rule.description, [...(byDescription.get(rule.description) ?? []), rule]);
  }
  return [...byDescription.values()].map((alike) => {
    const [{ models = '', description, approximation = '' }] = alike as [RuleDefinition];
    return [
      alike.flatMap((rule) => [titleOf(rule), ...rule.aliases]).join(', '),
      models,
      description,
      approximation,
    ];
  });
}

/** The tables of the docs that are made from content and code, by the name of their marker. */
export const REFERENCE_TABLES = {
  rules: table(
    ['Rule', 'Phases', 'Steps', 'Effect'],
    (shipped.document.definitions.rules as RuleDefinition[]).map((rule) => [
      [titleOf(rule), ...rule.aliases].join(', or '),
      rule.phases.join(', '),
      [...new Set(rule.effects.map(({ step }) => step))].join(', '),
      rule.description,
    ]),
  ),
  'opr-rules': table(
    ['Rule', 'Models', 'Effect', 'Approximation'],
    rowsOfAlike(opr.definitions.rules as RuleDefinition[]),
  ),
  switches: table(
    ['Switch', 'Default', '`opr-3.5`', 'Means'],
    [...SWITCHES].map(([name, { key, schema }]) => [
      code([name]),
      ...[shipped, opr].map(({ compiled }) => code([String(compiled.rulebook.core[key as keyof Core])])),
      schema.description ?? '',
    ]),
  ),
  effects: table(
    ['`step`', '`kind`', '`affects`', 'Does', 'Conditions'],
    EFFECT_FORMS.map(({ step, kind, affects, does, conditions = [], triggers = [] }) => {
      const own = [...conditions, ...triggers];
      const isOfAttacks = own.includes('targetKeyword');
      const listed = code(
        isOfAttacks ? own.filter((name) => name === 'hitRoll' || name === 'defenseRoll') : own,
      );
      return [
        code([step]),
        code([kind]),
        code(affects),
        does,
        [isOfAttacks && 'attack', listed].filter(Boolean).join(', '),
      ];
    }),
  ),
  events: table(
    ['Event', 'Means', 'Fields'],
    wargameEventSchema.options.map(({ shape, description = '' }) => [
      code([shape.type.value]),
      description,
      code(Object.keys(shape.data.shape)),
    ]),
  ),
  refusals: table(
    ['Code', 'Means'],
    Object.entries(REFUSALS).map(([name, meaning]) => [code([name]), meaning]),
  ),
};
