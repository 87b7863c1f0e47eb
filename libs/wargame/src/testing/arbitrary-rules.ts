import fc from 'fast-check';
import { SWITCHES } from '../rules/core';
import type { Core } from '../rules/core';
import { EFFECT_FORMS } from '../rules/effect-forms';
import type { EffectForm } from '../rules/forms/effect-form';
import { CAUSES, CHOICES, HINDRANCES, MOVES, PHASES, QUORUMS } from '../rules/vocabulary';
import { opr, shipped } from './skirmish';

export const MADE_UP = ['Alpha', 'Beta', 'Gamma', 'Delta'];

const some = <Item>(items: readonly Item[]) => fc.subarray([...items], { minLength: 1 });
const faces = some([1, 2, 3, 4, 5, 6]);
const CONDITIONS = {
  charging: fc.boolean(),
  over: fc.integer({ min: 0, max: 14 }),
  within: fc.integer({ min: 0, max: 14 }),
  choice: fc.constantFrom(...CHOICES),
  targetKeyword: fc.constantFrom(...MADE_UP),
  targetToughness: fc.integer({ min: 1, max: 3 }),
  targetDefense: fc.integer({ min: 2, max: 5 }),
  targetMoved: fc.boolean(),
  targetInCover: fc.boolean(),
  moved: fc.boolean(),
  arrived: fc.boolean(),
  fatigued: fc.boolean(),
  attackRoll: faces,
  causes: some(CAUSES),
  hitRoll: faces,
  defenseRoll: faces,
  moves: some(MOVES),
};
const FIELDS = {
  needs: fc.integer({ min: 2, max: 6 }),
  rules: some(MADE_UP),
  terrain: some(HINDRANCES),
  range: fc.integer({ min: 1, max: 24 }),
  least: fc.integer({ min: 1, max: 8 }),
  keeps: fc.integer({ min: 1, max: 6 }),
  plusD3: fc.boolean(),
};

function effectOf({
  step,
  kind,
  affects,
  value,
  fields = [],
  options = [],
  conditions = [],
  triggers = [],
}: EffectForm) {
  const oneOf = (names: readonly (keyof typeof CONDITIONS)[]) =>
    names.length === 0
      ? fc.constant({})
      : fc.oneof(...names.map((name) => fc.record({ [name]: CONDITIONS[name] })));
  return fc.record({
    step: fc.constant(step),
    kind: fc.constant(kind),
    affects: fc.constantFrom(...affects),
    ...(value && { value: fc.oneof(fc.constant('X'), fc.integer({ min: Math.max(value[0], -3), max: 3 })) }),
    ...Object.fromEntries(fields.map((field) => [field, FIELDS[field]])),
    ...Object.fromEntries(
      options.map((field) => [field, fc.option(FIELDS[field], { nil: undefined, freq: 2 })]),
    ),
    when: fc
      .tuple(oneOf(triggers), fc.oneof(fc.constant({}), oneOf(conditions)))
      .map(([a, b]) => ({ ...a, ...b })),
  });
}

/** A rules file with any effects that the language allows, under the names in `MADE_UP`. */
export function arbitraryRulesFile(isWanted: (form: EffectForm) => boolean = () => true) {
  const effects = fc.array(fc.oneof(...EFFECT_FORMS.filter(isWanted).map(effectOf)), {
    minLength: 2,
    maxLength: 5,
  });
  const rule = fc.record({ effects, models: fc.constantFrom(...QUORUMS) });
  return fc.tuple(...MADE_UP.map(() => rule)).map((rules) => ({
    'rules.json': { rules: MADE_UP.map((name, i) => ({ id: name, name, phases: PHASES, ...rules[i] })) },
  }));
}

/** A file of core rules in which each switch is as either of the shipped rulebooks has it, or is turned over. */
export function arbitraryCoreFile() {
  const values = [...SWITCHES].map(([id, { key }]) => {
    const [usual, other] = [shipped, opr].map(({ compiled }) => compiled.rulebook.core[key as keyof Core]);
    const turned = { true: false, false: true, dealt: 'taken' }[String(usual)];
    return [id, fc.constantFrom(usual, other, turned ?? other)] as const;
  });
  return fc.record(Object.fromEntries(values)).map((core) => ({ 'core.json': { core } }));
}
