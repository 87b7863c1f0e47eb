import { primitives } from '#crypto';

/** A battle's 32 secret bytes. They are in a private field, so that no log line or error can print them by accident. */
export class Seed {
  readonly #bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    if (bytes.length !== 32) throw new RangeError(`A seed has 32 bytes, not ${bytes.length}`);
    this.#bytes = bytes;
  }

  static fromHex(hex: string): Seed {
    return new Seed(primitives.fromHex(hex));
  }

  /** The seed of a practice battle: the SHA-256 of the text that its creator chose. */
  static fromText(text: string): Seed {
    return Seed.fromHex(primitives.sha256(text));
  }

  /** The seed of a fork whose creator chose one. It is never the parent's, even when the text is the same. */
  static forFork(parentSeedHash: string, text: string): Seed {
    return Seed.fromText(`fork:${parentSeedHash}:${text}`);
  }

  /** What `BattleStarted` commits to. */
  hash(): string {
    return primitives.sha256(this.#bytes);
  }

  /** What keeps an envelope's hash from giving away its event. docs/verification.md specifies it. */
  saltOf(version: number): string {
    return primitives.hmacSha256(this.#bytes, `salt:${version}`).slice(0, 32);
  }

  reveal(): Uint8Array {
    return this.#bytes;
  }

  revealHex(): string {
    return primitives.toHex(this.#bytes);
  }
}
