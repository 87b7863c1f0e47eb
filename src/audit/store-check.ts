import { failed, isIntact, passed } from '@skald/engine';
import type { Check, Envelope, Fault } from '@skald/engine';
import type { StoredEvent } from '@skald/event-store';
import { isVouchedFor, judgeNote, noteOn } from '../battles/log/append-note';
import type { Keyring } from '../secrets/keyring';

/** The check that only a server can make: this installation wrote each append. It guards what is not signed yet. */
export class StoreCheck {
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

  result(): Check {
    const fault = this.fault ?? this.unvouched;
    return fault
      ? failed('store', fault)
      : passed(
          'store',
          `this installation vouches for ${this.isSalted ? 'every append' : `all ${this.appends} appends`}`,
        );
  }
}
