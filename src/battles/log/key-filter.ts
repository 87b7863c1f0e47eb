/** It errs for one new key in 1,200 when it holds 3,000, and for one in 23 at 10,000. */
export const KEY_FILTER_BYTES = 8192;

/**
 * A Bloom filter of a battle's idempotency keys, by their hashes. Nearly every key is new, and each would otherwise cost a
 * query of the read models.
 */
export class KeyFilter {
  private bits: Buffer | undefined;

  /** Of what `toString` gave. */
  constructor(text = '') {
    if (text !== '') this.bits = Buffer.from(text, 'base64');
  }

  add(keyHash: string): void {
    const bits = (this.bits ??= Buffer.alloc(KEY_FILTER_BYTES));
    for (const place of placesOf(keyHash)) bits[place >> 3] = (bits[place >> 3] ?? 0) | (1 << (place & 7));
  }

  mayHave(keyHash: string): boolean {
    return placesOf(keyHash).every((place) => (this.bits?.[place >> 3] ?? 0) & (1 << (place & 7)));
  }

  toString(): string {
    return this.bits?.toString('base64') ?? '';
  }
}

/** Four hex digits name one of the 65,536 bits. */
function placesOf(keyHash: string): number[] {
  return [0, 4, 8, 12].map((at) => parseInt(keyHash.slice(at, at + 4), 16));
}
