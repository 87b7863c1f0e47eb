import { pinContent } from '../content/pinned-content';
import type { ContentDocument, PinnedContent } from '../content/pinned-content';
import { canonicalJson, sha256 } from '../log/canonical-json';
import { openingIn } from '../replay/battle';
import { Narration } from '../replay/replay-export';
import type { Rulesets } from '../replay/rulesets';
import { battleStartedSchema, Refusal } from '../rules';
import type { BattleState, Definitions, Envelope, Ruleset } from '../rules';
import { hasSecrets } from '../secrets/views';
import { BattleVerifier } from './battle-verifier';
import { isOfEnding } from './chain-check';
import { flawInShape } from './event-shape';
import { LifecycleIndex } from './lifecycle-index';
import type { Seen } from './seen-check';
import { SignatureCheck } from './signature-check';
import type { Trust } from './signature-check';
import { conclude, failed, passed, skipped } from './verification';
import type { Check, Verification } from './verification';

/** What a log is said to be of. */
export interface Subject {
  readonly content: ContentDocument;
  readonly battleId?: string | undefined;
  /** Set for a log that holds only what this audience was shown. */
  readonly view?: string | undefined;
  /** For a whole log: what an audience was shown of it before. */
  readonly seen?: Seen | undefined;
}

/** An event that is in its place in the chain, and that its rules can fold. */
export interface Line {
  readonly envelope: Envelope;
  /** Absent when the battle's rules are not loaded. */
  readonly prose?: string;
  /** At `StateRevealed`, the whole state, which the event may be too small to hold. */
  readonly revealed?: BattleState;
}

/**
 * Verifies and narrates a log while it grows. Each event is hashed as it comes, and the commands are re-executed once,
 * when the seed is revealed. Of a battle whose rules are not loaded it checks all that needs none.
 */
export class LiveVerifier {
  /** A view has come to the battle's end, which only the whole log can prove. Nothing from there on was taken. */
  needsWhole = false;
  /** The first event that was given no line, as it came. */
  rejected: { readonly version: number; readonly event: unknown } | undefined;

  private readonly lifecycle = new LifecycleIndex();
  private readonly events: unknown[] = [];
  private readonly linked: Envelope[] = [];
  private content: PinnedContent | Refusal | undefined;
  private verifier: BattleVerifier | undefined;
  private narration: Narration | undefined;
  private unfoldable: Check | undefined;

  constructor(
    private readonly rulesets: Rulesets,
    private readonly subject: Subject,
  ) {}

  get definitions(): Definitions | undefined {
    return this.content instanceof Refusal ? undefined : this.content?.definitions;
  }

  /** Takes the next events, passing over any that it has had. Lines stop for good at the first that does not hold. */
  push(given: readonly unknown[]): Line[] {
    const fresh = this.withoutEnding(given.filter((event) => !this.hasHad(event)));
    const [known, hadEnded] = [this.events.length, this.lifecycle.ending !== undefined];
    for (const event of fresh) this.lifecycle.note(event, this.events.push(event));
    if (this.events.length === 0) return [];

    if (!this.verifier || hadEnded !== (this.lifecycle.ending !== undefined)) {
      this.verifier = this.newVerifier();
      for (const event of this.events.slice(0, known)) this.verifier.push(event);
    }
    const lines: Line[] = [];
    for (const [index, event] of fresh.entries()) {
      const envelope = this.verifier.push(event);
      if (envelope) this.linked.push(envelope);
      const line = envelope && !this.rejected ? this.lineOf(envelope) : undefined;
      if (line) lines.push(line);
      else this.rejected ??= { version: known + index + 1, event };
    }
    return lines;
  }

  /** The verdict if the log stops here, so it has to end with a whole append and reach every receipt. */
  verdict(trust: Omit<Trust, 'seen'> = {}): Verification {
    const untrusting = (this.verifier ?? this.newVerifier()).finish();
    const isLinked = this.linked.length > 0 && this.linked.length === this.events.length;
    const signed = isLinked ? this.signatures(trust) : undefined;
    const checks = untrusting.checks.flatMap((check) =>
      check.name === 'signatures' && signed ? signed.checks : this.amended(check),
    );
    if (this.lacksRules && this.subject.seen) checks.push(this.checkSeenHashes(this.subject.seen));
    // A receipt is for a hash, and nothing ties a partial envelope's hash to what it holds.
    const verification = conclude(checks, signed?.signerChecked === true && this.subject.view === undefined);
    const { fork } = this.lifecycle;
    return verification.ok && fork ? { ...verification, inheritedEvents: fork.version - 1 } : verification;
  }

  private get lacksRules(): boolean {
    return this.content instanceof Refusal && this.content.code === 'unknown-rules';
  }

  private hasHad(event: unknown): boolean {
    const { version, hash } = (event ?? {}) as Partial<Envelope>;
    const had = typeof version === 'number' && version <= this.linked.length && this.linked[version - 1];
    return had ? had.hash === hash : false;
  }

  private withoutEnding(events: unknown[]): unknown[] {
    if (this.subject.view === undefined) return events;
    const ending = this.needsWhole ? 0 : events.findIndex((event) => isOfEnding(event));
    this.needsWhole = ending >= 0;
    return this.needsWhole ? events.slice(0, ending) : events;
  }

  private newVerifier(): BattleVerifier {
    const { rulesets, lifecycle } = this;
    const { content: document, seen, ...subject } = this.subject;
    this.content ??= lifecycle.content(rulesets, (ruleset, hash) => pinContent(ruleset, document, hash));
    const { content, lacksRules } = this;
    return new BattleVerifier({ ...subject, rulesets, lifecycle, content, ...(!lacksRules && { seen }) });
  }

  private signatures(trust: Trust): ReturnType<SignatureCheck['finish']> {
    const check = new SignatureCheck(trust, this.lifecycle.fork?.version);
    for (const envelope of this.linked) check.push(envelope);
    return check.finish();
  }

  private lineOf(envelope: Envelope): Line | undefined {
    const { content, lifecycle } = this;
    if (this.lacksRules) return { envelope };
    if (!content || content instanceof Refusal || !lifecycle.opening) return undefined;
    try {
      return this.narrate(this.rulesets.pinnedBy(lifecycle.opening), content, envelope);
    } catch (error) {
      const { version } = envelope;
      const detail = `event ${version} cannot be replayed: ${(error as Error).message}`;
      this.unfoldable = failed('re-execution', { version, detail });
      return undefined;
    }
  }

  private narrate(ruleset: Ruleset, { compiled }: PinnedContent, envelope: Envelope): Line {
    const flaw = flawInShape(ruleset, envelope);
    if (flaw !== undefined) throw new Error(flaw);
    if (
      !this.narration &&
      this.subject.view !== undefined &&
      !hasSecrets(ruleset, openingIn(envelope).setup)
    ) {
      throw new Error('its battle has no secrets, so nobody is shown only a part of it');
    }
    if (this.narration) this.narration.push(envelope);
    else this.narration = new Narration(ruleset, compiled, envelope, this.subject.view);
    const { log, battle } = this.narration;
    const revealed = envelope.type === 'StateRevealed' && { revealed: structuredClone(battle.state) };
    return { envelope, prose: log.at(-1), ...revealed };
  }

  private amended(check: Check): Check {
    const { unfoldable, lacksRules } = this;
    if (check.name === 're-execution' && lacksRules) {
      return skipped(check.name, "it needs the battle's rules, which are not loaded");
    }
    if (check.name === 're-execution' && unfoldable) {
      return (check.version ?? Infinity) <= (unfoldable.version ?? 0) ? check : unfoldable;
    }
    return check.name === 'content' && lacksRules ? this.checkContentHash() : check;
  }

  /** Without the rules only the hashes can be compared, and the rules' names, or a forger could escape by naming none that are known. */
  private checkSeenHashes({ view, events }: Seen): Check {
    const rulesIn = (event: unknown): string => {
      const { ruleset, rulesVersion, contentHash } = battleStartedSchema.safeParse(event).data?.data ?? {};
      return JSON.stringify([ruleset, rulesVersion, contentHash]);
    };
    const changed = events.find((kept) => {
      const whole = this.linked[kept.version - 1];
      return kept.hash !== whole?.hash || (kept.version === 1 && rulesIn(kept) !== rulesIn(whole));
    });
    if (!changed) {
      return skipped(
        'seen',
        `${view} saw the log's hashes, but to know what it should have been shown takes the rules`,
      );
    }
    return failed('seen', {
      version: changed.version,
      detail: `event ${changed.version} is not the one that ${view} saw`,
    });
  }

  private checkContentHash(): Check {
    const hash = sha256(canonicalJson(this.subject.content));
    return hash === this.lifecycle.opening?.contentHash
      ? passed('content', `the content has the pinned hash ${hash}`)
      : failed('content', { version: 1, detail: 'the content is not the one that BattleStarted pins' });
  }
}
