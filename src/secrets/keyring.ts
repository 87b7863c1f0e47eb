import { createHmac, timingSafeEqual } from 'node:crypto';
import { primitives } from '#crypto';
import { SigningKey } from '@skald/engine';

/** Each use of a secret has a label, and so a key, of its own. */
type Use = 'secret-id' | 'seed' | 'token' | 'signing-key' | 'append' | 'snapshot' | 'id' | 'webhook';

export class Secret {
  /** Names this secret in the store, and gives nothing of it away. */
  readonly id: string;
  readonly signingKey: SigningKey;
  readonly #text: string;
  readonly #keys = new Map<Use, Buffer>();

  constructor(text: string) {
    this.#text = text;
    this.id = this.derive('secret-id').toString('base64url', 0, 6);
    this.signingKey = new SigningKey(this.derive('signing-key'));
  }

  /** 32 bytes that any server with this secret can compute, and nobody else. */
  derive(purpose: Use, ...parts: readonly (string | number)[]): Buffer {
    return Buffer.from(primitives.hmacSha256(this.keyFor(purpose), JSON.stringify(parts)), 'hex');
  }

  /** A 144-bit MAC, as text. */
  mac(purpose: Use, ...parts: readonly (string | number)[]): string {
    return this.derive(purpose, ...parts).toString('base64url', 0, 18);
  }

  /** The one key that may be stored. It tells which id an idempotency key leads to, and nothing else. */
  get idKey(): string {
    return this.keyFor('id').toString('hex');
  }

  private keyFor(purpose: Use): Buffer {
    let key = this.#keys.get(purpose);
    if (!key) {
      key = createHmac('sha256', this.#text).update(`skald/${purpose}`).digest();
      this.#keys.set(purpose, key);
    }
    return key;
  }
}

/** The installation's secrets. The newest writes, and all of them read. */
export class Keyring {
  readonly all: readonly Secret[];
  readonly newest: Secret;
  /** Public keys in hex, newest first. They come from settings, never from the store. */
  readonly trustedKeys: readonly string[];
  /** What the ids of keyed creations are derived with. New ones use the first. */
  readonly idKeys: readonly string[];

  constructor(
    [newest, ...older]: readonly [string, ...string[]],
    otherKeys: readonly string[] = [],
    idKeys?: readonly string[],
  ) {
    this.newest = new Secret(newest);
    this.all = [this.newest, ...older.map((text) => new Secret(text))];
    this.trustedKeys = [...new Set([...this.all.map(({ signingKey }) => signingKey.keyId), ...otherKeys])];
    this.idKeys = idKeys ?? this.all.map(({ idKey }) => idKey);
  }

  find(id: string): Secret | undefined {
    return this.all.find((secret) => secret.id === id);
  }
}

/** Compares in a time that does not depend on where the texts differ. */
export function isSameMac(given: string, expected: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(expected)];
  return a.length === b.length && timingSafeEqual(a, b);
}
