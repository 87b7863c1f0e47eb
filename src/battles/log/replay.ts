import { advance, isIntact, NO_HASH, openBattle, openingIn, showFirst, UnknownRules } from '@skald/engine';
import type { Battle, Envelope, Ruleset, Rulesets, Showing } from '@skald/engine';
import type { StoredEvent } from '@skald/event-store';
import { notFound, Rejection } from '../../requests/rejection';
import { ABANDONED } from '../../secrets/derived-ids';
import type { Keyring } from '../../secrets/keyring';
import { isVouchedFor, judgeNote, noteOn } from './append-note';
import type { Origin } from './append-note';

export interface Snapshot {
  readonly battle: Battle;
  readonly origin: Origin | null;
}

/** Folds a battle's stored events, and refuses any that this installation did not write. */
export class Replay {
  origin: Origin | null;
  /** Who is shown what of the last event. */
  showing: Showing | undefined;
  private folded: Battle | undefined;
  private rules: Ruleset | undefined;
  /** Why the last event cannot be trusted yet. A MAC or a trusted signature on a later one settles it. */
  private whyUnvouched: string | undefined;

  constructor(
    readonly battleId: string,
    private readonly installation: { readonly rulesets: Rulesets; readonly keyring: Keyring },
    snapshot?: Snapshot,
  ) {
    this.folded = snapshot?.battle;
    this.origin = snapshot?.origin ?? null;
  }

  get version(): number {
    return this.folded?.version ?? 0;
  }

  get battle(): Battle {
    if (!this.folded) throw notFound('battle', this.battleId);
    return this.folded;
  }

  get ruleset(): Ruleset {
    return (this.rules ??= this.installation.rulesets.pinnedBy(this.battle));
  }

  /** Whether the last event ended an append that this installation vouches for. */
  get isVouchedFor(): boolean {
    return this.whyUnvouched === undefined;
  }

  push(stored: Pick<StoredEvent, 'version' | 'type' | 'data' | 'metadata'>): Envelope {
    if (stored.version === 1 && stored.type === ABANDONED) throw notFound('battle', this.battleId);
    const version = this.version + 1;
    const envelope = parseEnvelope(stored.data);
    if (!envelope || !isIntact(stored.data, envelope)) throw this.tampered(`event ${version} was changed`);
    if (envelope.battleId !== this.battleId || envelope.prevHash !== (this.folded?.hash ?? NO_HASH)) {
      throw this.tampered(`event ${version} does not follow from the event before it`);
    }
    this.checkNote(stored, envelope);
    try {
      if (this.folded) this.showing = advance(this.ruleset, this.folded, envelope);
      else {
        this.folded = openBattle(this.installation.rulesets.pinnedBy(openingIn(envelope)), envelope);
        this.showing = showFirst(this.ruleset, this.folded, envelope);
      }
    } catch (error) {
      if (error instanceof UnknownRules) throw error;
      const hint = 'were its rules changed without a new rulesVersion?';
      // A rule's own words may name what is hidden.
      const cause = envelope.salt === undefined ? ` (${(error as Error).message})` : '';
      throw this.tampered(`event ${version} cannot be applied${cause}; ${hint}`);
    }
    return envelope;
  }

  /** Call at the end of the stream. */
  finish(): Origin {
    if (this.whyUnvouched !== undefined) throw this.tampered(this.whyUnvouched);
    if (!this.origin) throw notFound('battle', this.battleId);
    return this.origin;
  }

  private checkNote(stored: Pick<StoredEvent, 'metadata'>, envelope: Envelope): void {
    const { version, hash } = envelope;
    const note = noteOn(stored);
    if (!note) {
      this.whyUnvouched = `event ${version} does not end an append`;
      return;
    }
    const { keyring } = this.installation;
    const verdict = judgeNote(keyring, hash, note);
    if (verdict === 'forged') throw this.tampered(`the append that ends at event ${version} has a wrong MAC`);
    this.origin ??= note.origin ?? null;
    this.whyUnvouched = isVouchedFor(keyring, verdict, envelope)
      ? undefined
      : `event ${version} was written with a secret that is not in SKALD_SECRET`;
  }

  private tampered(cause: string): Rejection {
    return new Rejection(
      'conflict',
      'log-tampered',
      `the log of battle ${this.battleId} cannot be trusted: ${cause}`,
    );
  }
}

/** Undefined when the text is not even a JSON object. */
export function parseEnvelope(text: string): Envelope | undefined {
  try {
    const parsed: unknown = JSON.parse(text);
    return typeof parsed === 'object' && parsed !== null ? (parsed as Envelope) : undefined;
  } catch {
    return undefined;
  }
}
