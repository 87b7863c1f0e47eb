import canonicalize from 'canonicalize';
import fc from 'fast-check';
import { orderedBytesOf } from './ordered-bytes';

const textOf = (fields: object, without: string[] = []) => {
  const bytes = orderedBytesOf(fields, without);
  return bytes && Buffer.from(bytes).toString();
};

describe('the bytes of ordered JSON', () => {
  it("are none, or those of RFC 8785's reference implementation", () => {
    const values = fc.oneof(fc.jsonValue(), fc.jsonValue({ stringUnit: 'binary' }));
    fc.assert(
      fc.property(values, (data) => {
        const text = canonicalize({ data })!;
        expect([undefined, text]).toContain(textOf({ data }));
        expect([undefined, text]).toContain(textOf(JSON.parse(text)));
      }),
      { numRuns: 2000 },
    );
  });

  it('leave out the named fields, and not inner ones of that name', () => {
    const fields = { data: { hash: [1.5, -0, true, null, {}] }, type: 'Rolled', hash: 'f' };
    expect(textOf(fields, ['hash'])).toBe('{"data":{"hash":[1.5,0,true,null,{}]},"type":"Rolled"}');
  });

  it.each([{ b: 1, a: 2 }, { 9: 1, 10: 2 }, 'é', '"', Infinity, undefined, new Date(0)])(
    'are none for %p',
    (data) => {
      expect(textOf({ data })).toBeUndefined();
    },
  );

  it('are whole up to 16 KiB, and none beyond', () => {
    const ofLength = (length: number) => ({ a: 'x'.repeat(length - '{"a":"","b":[10]}'.length), b: [10] });
    expect(textOf(ofLength(16_384))).toBe(JSON.stringify(ofLength(16_384)));
    for (let over = 1; over < 20; over++) expect(textOf(ofLength(16_384 + over))).toBeUndefined();
  });
});
