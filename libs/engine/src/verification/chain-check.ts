import { z } from 'zod';
import { hashOfEnvelope } from '../log/chain';
import { envelopeSchema, NO_HASH, problemsIn, summariseProblems } from '../rules';
import type { Envelope } from '../rules';
import { isPartial } from '../secrets/shown-envelope';
import { failed, passed } from './verification';
import type { Check, Fault } from './verification';

const ENDING = new Set(['StateRevealed', 'BattleEnded', 'BattleClosed']);

/** A hash that proves right is well formed, and to match both against their pattern takes as long as the hashing. */
const withAnyHashes = envelopeSchema.extend({ prevHash: z.string(), hash: z.string() });

/** Whether an event, which may be anything, belongs to a battle's end. From there on every view is whole. */
export function isOfEnding(event: unknown): boolean {
  const { type = '', signature } = (event ?? {}) as Partial<Envelope>;
  return ENDING.has(type) || signature !== undefined;
}

/** Each event is a well-formed envelope of this battle, in its place, with the hashes that it should have. */
export class ChainCheck {
  version = 0;
  private hash = NO_HASH;
  private fault: Fault | undefined;

  private partial = 0;

  /** `view` is set for a log that holds only what one audience was shown. */
  constructor(
    public battleId: string | undefined,
    private readonly view?: string,
  ) {}

  get isBroken(): boolean {
    return this.fault !== undefined;
  }

  /** The event as an envelope, for as long as the chain holds. */
  link(event: unknown): Envelope | undefined {
    if (this.fault) return undefined;
    const detail = this.faultIn(event);
    if (detail !== undefined) {
      this.fault = { version: this.version + 1, detail };
      return undefined;
    }
    const envelope = event as Envelope;
    this.version = envelope.version;
    this.hash = envelope.hash;
    return envelope;
  }

  result(): Check {
    if (this.fault) return failed('chain', this.fault);
    if (this.version === 0) return failed('chain', { version: 1, detail: 'the log has no events' });
    if (this.view !== undefined) {
      const unchecked = `the hashes of the ${this.partial} that ${this.view} was not shown whole cannot be checked yet`;
      return passed(
        'chain',
        `each of the ${this.version} events has the hash of the one before; ${unchecked}`,
      );
    }
    return passed(
      'chain',
      `each of the ${this.version} events has its own hash and the hash of the one before`,
    );
  }

  private faultIn(event: unknown): string | undefined {
    const version = this.version + 1;
    const envelope = event as Envelope;
    const isProven =
      !problemsIn(withAnyHashes, event) &&
      !isPartial(envelope) &&
      envelope.prevHash === this.hash &&
      hasOwnHash(envelope);
    const problems = isProven ? undefined : problemsIn(envelopeSchema, event);
    if (problems) return `event ${version} is not an envelope: ${summariseProblems(problems)}`;
    this.battleId ??= envelope.battleId;
    if (envelope.version !== version) {
      return `event ${version} is missing or out of order: ${envelope.version} is in its place`;
    }
    const isWhole = !isPartial(envelope);
    if (!isWhole) this.partial += 1;
    if (this.view === undefined && !isWhole) {
      return `event ${version} is not whole: it is as one audience was shown it`;
    }
    // Or a forger could mark an ending as partial, and so escape every check of it.
    if (this.view !== undefined && isOfEnding(envelope)) {
      return `event ${version} is of the battle's end, so ask for its whole export: this has only what ${this.view} was shown`;
    }
    if (isWhole && !isProven && !hasOwnHash(envelope)) {
      return `event ${version} was changed: its hash is not the hash of what it holds`;
    }
    if (envelope.battleId !== this.battleId) return `event ${version} belongs to another battle`;
    if (envelope.prevHash !== this.hash) return `event ${version} does not follow from the event before it`;
    return undefined;
  }
}

function hasOwnHash(envelope: Envelope): boolean {
  try {
    return hashOfEnvelope(envelope) === envelope.hash;
  } catch {
    // JSON such as 1e999 parses, but has no canonical form.
    return false;
  }
}
