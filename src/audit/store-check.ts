import { failed, isIntact, passed } from '@skald/engine';
import type { Check, Envelope, Fault } from '@skald/engine';
import type { StoredEvent } from '@skald/event-store';
import type { ListedProgress } from '../battles/list/battle-list.projection';
import { isVouchedFor, judgeNote, noteOn } from '../battles/log/append-note';
import type { Keyring } from '../secrets/keyring';

/** The check that only a server can make: this installation wrote each append, and none is gone. It guards what is not signed yet. */
export class StoreCheck {
  private version = 0;
  private hasEnded = false;
  private appends = 0;
  private appendStart = 1;
  /** Where there are secrets, the number of appends is one of them. */
  private isSalted = false;
  private unvouched: Fault | undefined;
  private fault: Fault | undefined;

  constructor(private readonly keyring: Keyring) {}

  push(stored: StoredEvent, envelope: Envelope | undefined): void {
    if (this.fault) return;
    const { version } = stored;
    if (envelope?.type !== stored.type || !isIntact(stored.data, envelope)) {
      this.fault = { version, detail: `event ${version} is not stored as it was written` };
      return;
    }
    this.version = version;
    this.hasEnded ||= envelope.type === 'BattleEnded';
    this.isSalted ||= envelope.salt !== undefined;
    const note = noteOn(stored);
    if (!note) {
      this.unvouched = {
        version: version + 1,
        detail: `the append that starts at event ${this.appendStart} has lost its end`,
      };
      return;
    }
    const verdict = judgeNote(this.keyring, envelope.hash, note);
    const detail = `the append of events ${this.appendStart} to ${version} was not written with this installation's secret`;
    if (verdict === 'forged') this.fault = { version, detail };
    this.unvouched = isVouchedFor(this.keyring, verdict, envelope) ? undefined : { version, detail };
    this.appends += 1;
    this.appendStart = version + 1;
  }

  result(listed: ListedProgress | undefined): Check {
    const fault = this.fault ?? this.unvouched ?? (listed && this.lossSince(listed));
    return fault
      ? failed('store', fault)
      : passed(
          'store',
          `this installation vouches for ${this.isSalted ? 'every append' : `all ${this.appends} appends`}`,
        );
  }

  /** A log that has lost whole appends is sound in itself, but the battle list remembers how far it went. */
  private lossSince({ version, status }: ListedProgress): Fault | undefined {
    if (version > this.version) {
      const detail = `the log stops at ${this.version}, but the battle list knows of ${version} events`;
      return { version: this.version + 1, detail };
    }
    // Once it has been played on, the list has the new version.
    const hasLostEnd = status === 'ended' && !this.hasEnded;
    return hasLostEnd ? { detail: 'the log has no ending, but the battle list knows of one' } : undefined;
  }
}
