import type { Envelope, Game } from '@skald/engine/rules';
import type { Verification } from './battle-types';

/** The envelopes that one audience was served. As JSON it is the file that `skald verify --seen` takes. */
export interface Seen {
  /** A team's id, or `spectators`. */
  readonly view: string;
  readonly events: Envelope[];
}

/** Adds to a `Seen`. A version that comes again is kept again only if it differs, which is then the evidence. */
export class Keeper {
  private readonly texts: Set<string>;

  constructor(readonly seen: Seen) {
    this.texts = new Set(seen.events.map((envelope) => JSON.stringify(envelope)));
  }

  keep(envelopes: readonly Envelope[]): void {
    for (const text of envelopes.map((envelope) => JSON.stringify(envelope))) {
      // A copy, since the caller has the original and may change it.
      if (!this.texts.has(text)) this.seen.events.push(JSON.parse(text) as Envelope);
      this.texts.add(text);
    }
  }
}

/** The verifier is loaded only now, so that a client that never checks does not carry it. */
export async function checkSeen(
  game: Game,
  file: object,
  trust: { readonly seen: Seen; readonly trustedKeys?: readonly string[] },
): Promise<Verification> {
  const { verify } = await import('../../../engine/src/local/exports.ts');
  return verify(game, file, trust);
}
