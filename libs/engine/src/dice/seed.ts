import { createHash } from 'node:crypto';

/** A battle's 32 secret bytes. They are in a private field, so that no log line or error can print them by accident. */
export class Seed {
  readonly #bytes: Buffer;

  constructor(bytes: Uint8Array) {
    if (bytes.length !== 32) throw new RangeError(`A seed has 32 bytes, not ${bytes.length}`);
    this.#bytes = Buffer.from(bytes);
  }

  static fromHex(hex: string): Seed {
    return new Seed(Buffer.from(hex, 'hex'));
  }

  /** The seed of a practice battle: the SHA-256 of the text that its creator chose. */
  static fromText(text: string): Seed {
    return new Seed(createHash('sha256').update(text).digest());
  }

  /** The seed of a fork whose creator chose one. It is never the parent's, even when the text is the same. */
  static forFork(parentSeedHash: string, text: string): Seed {
    return Seed.fromText(`fork:${parentSeedHash}:${text}`);
  }

  /** What `BattleStarted` commits to. */
  hash(): string {
    return createHash('sha256').update(this.#bytes).digest('hex');
  }

  reveal(): Buffer {
    return this.#bytes;
  }
}
