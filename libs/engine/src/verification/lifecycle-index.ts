import type { PinnedContent } from '../content/pinned-content';
import { UnknownRules } from '../replay/rulesets';
import type { Rulesets } from '../replay/rulesets';
import {
  battleEndedSchema,
  battleForkedSchema,
  battleStartedSchema,
  envelopeSchema,
  Refusal,
} from '../rules';
import type { BattleFork, BattleOpening, Ruleset } from '../rules';

export interface ForkMark {
  readonly version: number;
  readonly data: BattleFork;
}

/** What a verifier has to know before it begins, found by a first pass over a log that is not yet trusted. */
export class LifecycleIndex {
  opening: BattleOpening | undefined;
  /** The last one: a fork of a fork inherits the earlier ones. */
  fork: ForkMark | undefined;
  /** The first event that ends or closes the battle, and the seed, if it reveals one. */
  ending: { readonly version: number; readonly seed: string | undefined } | undefined;
  /** The key that signed `BattleClosed`. */
  signer: string | undefined;

  /** Only lifecycle events matter, so a caller may skip the parsing of others. */
  note(event: unknown, version: number): void {
    const type = (event as { type?: unknown } | null | undefined)?.type;
    if (version === 1) this.opening = battleStartedSchema.safeParse(event).data?.data;
    const fork = type === 'BattleForked' ? battleForkedSchema.safeParse(event).data : undefined;
    if (fork && !this.ending) this.fork = { version, data: fork.data };
    if (type === 'BattleEnded' || type === 'BattleClosed') {
      this.ending ??= { version, seed: battleEndedSchema.safeParse(event).data?.data.seed };
    }
    if (type === 'BattleClosed') this.signer = envelopeSchema.safeParse(event).data?.signature?.keyId;
  }

  get seedHash(): string | undefined {
    return (this.fork?.data ?? this.opening)?.seedHash;
  }

  /** Has `find` look for the content that the log pins, if it pins any that these rules could read. */
  content<Found extends PinnedContent | Refusal | Promise<PinnedContent | Refusal>>(
    rulesets: Rulesets,
    find: (ruleset: Ruleset, contentHash: string) => Found,
  ): Found | Refusal {
    if (!this.opening) return new Refusal('bad-content', 'the log names no content');
    try {
      return find(rulesets.pinnedBy(this.opening), this.opening.contentHash);
    } catch (error) {
      if (error instanceof UnknownRules) return new Refusal('unknown-rules', error.message);
      throw error;
    }
  }
}
