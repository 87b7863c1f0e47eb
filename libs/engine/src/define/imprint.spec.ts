import fc from 'fast-check';
import { Imprint } from './imprint';

describe('an imprint', () => {
  /** From so few parts that two are often the same, or nearly. */
  const { nested } = fc.letrec<{ nested: object; any: unknown }>((tie) => ({
    any: fc.oneof({ maxDepth: 2 }, fc.constantFrom(0, -0, 'a', null), tie('nested')),
    nested: fc.oneof(
      fc.array(tie('any'), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom('a', 'b'), fc.option(tie('any'), { nil: undefined }), { maxKeys: 2 }),
    ),
  }));

  it('sees a change exactly when the JSON has one, whatever it held earlier', () => {
    fc.assert(
      fc.property(nested, nested, nested, (earlier, taken, now) => {
        const imprint = new Imprint(earlier);
        imprint.retake(taken);
        expect(imprint.changeIn(taken)).toBeUndefined();
        expect(imprint.changeIn(now) === undefined).toBe(JSON.stringify(now) === JSON.stringify(taken));
      }),
      { numRuns: 5000 },
    );
  });

  it('says where the value changed', () => {
    const state = { turn: 1, hands: { red: [{ rank: 2 }, { rank: 3 }] } };
    const imprint = new Imprint(state);
    state.hands.red[1] = { rank: 4 };
    expect(imprint.changeIn(state)).toEqual(['hands', 'red', 1, 'rank']);
  });
});
