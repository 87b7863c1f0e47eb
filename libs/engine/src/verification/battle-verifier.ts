import type { PinnedContent } from '../content/pinned-content';
import { Seed } from '../dice/seed';
import type { Rulesets } from '../replay/rulesets';
import { Refusal } from '../rules';
import type { Envelope } from '../rules';
import { ChainCheck } from './chain-check';
import type { LifecycleIndex } from './lifecycle-index';
import { ReExecution } from './re-execution';
import { SeenCheck } from './seen-check';
import { SenderCheck } from './senders';
import { SignatureCheck } from './signature-check';
import type { Trust } from './signature-check';
import { conclude, failed, passed, skipped } from './verification';
import type { Check, Verification } from './verification';

export interface Evidence extends Trust {
  readonly rulesets: Rulesets;
  readonly lifecycle: LifecycleIndex;
  /** The content that the battle pins, or why there is none. */
  readonly content: PinnedContent | Refusal;
  /** When known, events of any other battle fail. */
  readonly battleId?: string;
  /** A server knows the seed of a battle that has not revealed it yet. */
  readonly secretSeed?: Seed;
  /** The verdict is for someone who is not shown everything. */
  readonly isDiscreet?: boolean;
  /** Set for a log that holds only what this audience was shown. */
  readonly view?: string | undefined;
}

const NEEDS_ALL =
  'what was kept is checked against the whole log, which the export has once the battle has ended';

/** Verifies a log one event at a time, so that one of any length fits in memory. */
export class BattleVerifier {
  private readonly chain: ChainCheck;
  private readonly signatures: SignatureCheck;
  private readonly contentCheck: Check;
  private readonly seedCheck: Check;
  private readonly reExecution: ReExecution | SenderCheck;
  private readonly seen: SeenCheck | Check | undefined;
  private readonly forkVersion: number | undefined;

  constructor(evidence: Evidence) {
    const { rulesets, lifecycle, content, seen, view, isDiscreet = false } = evidence;
    const { check, seed } = checkSeed(evidence);
    this.chain = new ChainCheck(evidence.battleId, view);
    this.seen =
      seen && (view === undefined ? new SeenCheck(rulesets, seen) : failed('seen', { detail: NEEDS_ALL }));
    this.signatures = new SignatureCheck(evidence, lifecycle.fork?.version);
    this.forkVersion = lifecycle.fork?.version;
    this.contentCheck = checkContent(evidence);
    this.seedCheck = check;
    if (
      seed &&
      view === undefined &&
      this.contentCheck.status === 'passed' &&
      !(content instanceof Refusal)
    ) {
      const isSeedPublic = lifecycle.ending !== undefined && check.status === 'passed';
      this.reExecution = new ReExecution({
        rulesets,
        content: content.compiled,
        seed,
        isSeedPublic,
        isDiscreet,
        fork: lifecycle.fork,
      });
    } else this.reExecution = new SenderCheck(rulesets, view);
  }

  /** Gives the event back as an envelope, for as long as the chain holds. */
  push(event: unknown): Envelope | undefined {
    const envelope = this.chain.link(event);
    if (!envelope) return undefined;
    this.signatures.push(envelope);
    this.reExecution.push(envelope);
    if (this.seen instanceof SeenCheck) this.seen.push(envelope);
    return envelope;
  }

  /** `more` are checks that only the caller can make. */
  finish(more: readonly Check[] = []): Verification {
    const isWhole = !this.chain.isBroken;
    const signed = isWhole
      ? this.signatures.finish()
      : { checks: this.signatures.abandon(), signerChecked: false };
    const reExecution = this.reExecution.result(isWhole);
    const own = [this.contentCheck, this.seedCheck].map((check) => this.unlessChainBrokeFirst(check));
    const seen = this.seen instanceof SeenCheck ? this.seen.result(isWhole) : this.seen;
    const checks = [
      this.chain.result(),
      ...own,
      reExecution,
      ...signed.checks,
      ...(seen ? [seen] : []),
      ...more,
    ];
    const verification = conclude(checks, signed.signerChecked);
    return verification.ok && this.forkVersion !== undefined
      ? { ...verification, inheritedEvents: this.forkVersion - 1 }
      : verification;
  }

  /** What was read from beyond a break in the chain proves nothing. */
  private unlessChainBrokeFirst(check: Check): Check {
    const isBeyond = this.chain.isBroken && (check.version ?? 0) > this.chain.version;
    return isBeyond ? skipped(check.name, 'the chain is broken') : check;
  }
}

function checkContent({ lifecycle: { opening }, content }: Evidence): Check {
  if (!opening) {
    return failed('content', { version: 1, detail: 'the log does not start with a valid BattleStarted' });
  }
  if (content instanceof Refusal) return failed('content', { version: 1, detail: content.detail });
  if (content.hash === opening.contentHash) {
    return passed('content', `the content has the pinned hash ${content.hash}`);
  }
  return failed('content', { version: 1, detail: 'the content is not the one that BattleStarted pins' });
}

function checkSeed({ lifecycle, secretSeed }: Evidence): { check: Check; seed: Seed | undefined } {
  const { ending, seedHash } = lifecycle;
  const known = secretSeed?.hash() === seedHash ? secretSeed : undefined;
  if (ending) {
    if (ending.seed === undefined) {
      const detail = `event ${ending.version} ends the battle without revealing its seed`;
      return { check: failed('seed', { version: ending.version, detail }), seed: known };
    }
    const seed = Seed.fromHex(ending.seed);
    if (seed.hash() === seedHash) {
      return { check: passed('seed', 'the revealed seed has the hash that was committed to'), seed };
    }
    const detail = 'the revealed seed does not have the hash that was committed to';
    return { check: failed('seed', { version: ending.version, detail }), seed: known };
  }
  if (!secretSeed) {
    return { check: skipped('seed', 'the battle has not ended, so its seed is secret'), seed: undefined };
  }
  if (known) {
    return {
      check: passed('seed', 'the seed, still secret, has the hash that was committed to'),
      seed: known,
    };
  }
  const detail = 'the committed seed hash is not that of the seed that this server derives';
  return { check: failed('seed', { version: lifecycle.fork?.version ?? 1, detail }), seed: undefined };
}
