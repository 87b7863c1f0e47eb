import fc from 'fast-check';

// A few ids of each kind, so that entries keep referring to each other. `constructor` is a fair id too.
export const idsOf = (stem: string) => [`${stem}-1`, `${stem}-2`, 'constructor'];
export const idOf = (stem: string) => fc.constantFrom(...idsOf(stem));
export const someOf = (stem: string) => fc.shuffledSubarray(idsOf(stem));
export const maybe = <Value>(value: fc.Arbitrary<Value>) => fc.option(value, { nil: undefined, freq: 2 });
export const between = (min: number, max: number) => fc.integer({ min, max });
export const oneOf = (names: string) => fc.constantFrom(...names.split(' '));
export const tagged = (field: string, tag: string, fields = {}) =>
  fc.record({ [field]: fc.constant(tag), ...fields });

export const dice = oneOf('0 1 1d4 2d6+3 1d4-3 3d10 2d6kh1 3d4dl1 1d4! 1d4*2 d%');
export const damageType = oneOf('fire cold constructor');
export const multiplier = fc.constantFrom(0, 0.333, 1, 2.5, 100);
export const rarely = fc.constantFrom(false, false, true);
export const shape = oneOf('Circle Square Ring Line Cone');

/** The fields, each of which is there about one time in three. */
export function seldom(fields: Record<string, fc.Arbitrary<unknown>>) {
  const rare = (value: fc.Arbitrary<unknown>) =>
    fc.oneof({ weight: 2, arbitrary: fc.constant(undefined) }, value);
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, rare(value)]));
}

export const affects = maybe(oneOf('enemies allies everyone'));
export const area = fc.record({ shape, radius: between(1, 3), affects });
export const savingThrow = {
  difficulty: between(2, 22),
  stat: maybe(oneOf('attack defense might finesse speed')),
};
