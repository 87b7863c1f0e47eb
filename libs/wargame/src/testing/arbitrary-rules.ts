import fc from 'fast-check';
import { EFFECT_FORMS } from '../rules/effect-forms';
import type { EffectForm } from '../rules/effect-forms';
import { CHOICES, HINDRANCES, MOVES, PHASES } from '../rules/vocabulary';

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
  hitRoll: faces,
  defenseRoll: faces,
  moves: some(MOVES),
};
const FIELDS = { needs: fc.integer({ min: 2, max: 6 }), rules: some(MADE_UP), terrain: some(HINDRANCES) };

function effectOf({ step, kind, affects, value, fields = [], conditions = [], triggers = [] }: EffectForm) {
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
  return fc.tuple(...MADE_UP.map(() => effects)).map((lists) => ({
    'rules.json': {
      rules: MADE_UP.map((name, i) => ({ id: name, name, phases: PHASES, effects: lists[i] })),
    },
  }));
}
