/** It errs for one new key in 1,200 when it holds 3,000, and for one in 23 at 10,000. */
export const KEY_FILTER_BYTES = 8192;
const PROBES = 4;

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
    for (let probe = 0; probe < PROBES; probe++) {
      const place = placeOf(keyHash, probe);
      bits[place >> 3] = (bits[place >> 3] ?? 0) | (1 << (place & 7));
    }
  }

  mayHave(keyHash: string): boolean {
    for (let probe = 0; probe < PROBES; probe++) {
      const place = placeOf(keyHash, probe);
      if (((this.bits?.[place >> 3] ?? 0) & (1 << (place & 7))) === 0) return false;
    }
    return true;
  }

  toString(): string {
    return this.bits?.toString('base64') ?? '';
  }
}

/** Four hex digits name one of the 65,536 bits. */
function placeOf(keyHash: string, probe: number): number {
  return parseInt(keyHash.slice(probe * 4, probe * 4 + 4), 16);
}
