import canonicalize from 'canonicalize';
import fc from 'fast-check';
import { canonicalJson } from './canonical-json';

describe('canonical JSON', () => {
  it("is the text that RFC 8785's reference implementation gives", () => {
    fc.assert(
      fc.property(fc.jsonValue({ stringUnit: 'binary' }), (value) => {
        expect(canonicalJson([value])).toBe(canonicalize([value]));
        expect(canonicalJson(JSON.parse(canonicalize([value])!))).toBe(canonicalize([value]));
      }),
      { numRuns: 1000 },
    );
  });

  it('orders keys by UTF-16 code unit, numeric ones too', () => {
    expect(canonicalJson({ '\ufb33': 1, '😀': 2, a: 3, Z: 4, 10: 5, 9: 6 })).toBe(
      '{"10":5,"9":6,"Z":4,"a":3,"😀":2,"\ufb33":1}',
    );
  });

  it('refuses numbers that JSON cannot hold', () => {
    expect(() => canonicalJson({ amount: NaN })).toThrow();
  });
});
