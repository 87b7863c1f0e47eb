import { battleEndedSchema, battleForkedSchema, battleStartedSchema, envelopeSchema } from '../rules';
import type { BattleFork, BattleOpening } from '../rules';

const LANDMARK_TYPES = new Set(['BattleStarted', 'BattleForked', 'BattleEnded', 'BattleClosed']);

/** What a verifier has to know before it begins, found by a first pass over a log that is not yet trusted. */
export class Landmarks {
  opening: BattleOpening | undefined;
  /** The last one: a fork of a fork inherits the earlier ones. */
  fork: { readonly version: number; readonly data: BattleFork } | undefined;
  ending: { readonly version: number; readonly seed: string } | undefined;
  /** The key that signed the last event of a closed battle. */
  signer: string | undefined;

  /** Lets a first pass skip the parsing of other events. */
  static includes(type: unknown): boolean {
    return LANDMARK_TYPES.has(type as string);
  }

  note(event: unknown, version: number): void {
    if (!Landmarks.includes((event as { type?: unknown } | null)?.type)) return;
    if (version === 1) this.opening = battleStartedSchema.safeParse(event).data?.data;
    const fork = battleForkedSchema.safeParse(event).data;
    if (fork && !this.ending) this.fork = { version, data: fork.data };
    this.signer = envelopeSchema.safeParse(event).data?.signature?.keyId;
    const ended = battleEndedSchema.safeParse(event).data;
    if (ended) this.ending ??= { version, seed: ended.data.seed };
  }

  get seedHash(): string | undefined {
    return (this.fork?.data ?? this.opening)?.seedHash;
  }
}
