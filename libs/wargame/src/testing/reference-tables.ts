import { REFUSALS } from '../refusals';
import { wargameEventSchema } from '../battle/events';
import { EFFECT_FORMS } from '../rules/effect-forms';
import { isRated } from '../rules/rule-definition';
import type { RuleDefinition } from '../rules/rule-definition';
import { shipped } from './skirmish';

const code = (names: readonly string[]) => names.map((name) => `\`${name}\``).join(', ');

function table(heads: string[], rows: string[][]) {
  return [heads, heads.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** The tables of the docs that are made from content and code, by the name of their marker. */
export const REFERENCE_TABLES = {
  rules: table(
    ['Rule', 'Phases', 'Steps', 'Effect'],
    (shipped.document.definitions.rules as RuleDefinition[]).map((rule) => [
      [`${rule.name}${isRated(rule) ? '(X)' : ''}`, ...rule.aliases].join(', or '),
      rule.phases.join(', '),
      [...new Set(rule.effects.map(({ step }) => step))].join(', '),
      rule.description,
    ]),
  ),
  effects: table(
    ['`step`', '`kind`', '`affects`', 'Does', 'Conditions'],
    EFFECT_FORMS.map(({ step, kind, affects, does, conditions = [], triggers = [] }) => {
      const own = [...conditions, ...triggers];
      const isOfAttacks = own.includes('targetKeyword');
      const listed = code(isOfAttacks ? own.filter((name) => name.endsWith('Roll')) : own);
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
