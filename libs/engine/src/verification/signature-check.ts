import { hashOfReceipt, signs } from '../log/signature';
import type { Envelope, Receipt, Signature } from '../rules';
import type { Seen } from './seen-check';
import { failed, passed, skipped } from './verification';
import type { Check, Fault } from './verification';

export interface Trust {
  /** Public keys in hex. Without them a signature is checked against the key that it names, and no more. */
  readonly trustedKeys?: readonly string[];
  readonly receipts?: readonly Receipt[];
  /** What a seat or a spectator kept while the battle ran. */
  readonly seen?: Seen;
}

/** From `BattleEnded` on each command's last event is signed, and the log holds what each receipt says it does. */
export class SignatureCheck {
  private hasEnded = false;
  private last: Envelope | undefined;
  private signedVersion = 0;
  private readonly signers = new Set<string>();
  private fault: Fault | undefined;
  private receiptFault: Fault | undefined;

  constructor(
    private readonly trust: Trust,
    /** Where the log says that it was forked, if it does. */
    private readonly forkVersion = 0,
  ) {}

  push(envelope: Envelope): void {
    const { version, hash, signature } = envelope;
    if (envelope.command) this.requireSignature();
    this.hasEnded ||= envelope.type === 'BattleEnded';
    this.last = envelope;

    const flaw = signature && this.flawOf(signature, hash);
    if (flaw !== undefined) this.fault ??= { version, detail: `the signature of event ${version} ${flaw}` };
    else if (signature) this.signedVersion = version;

    for (const receipt of this.trust.receipts ?? []) {
      if (receipt.version !== version || (receipt.hash === hash && receipt.battleId === envelope.battleId)) {
        continue;
      }
      this.receiptFault ??= {
        version,
        detail: `event ${version} is not the one that the receipt was given for`,
      };
    }
  }

  /** Call once, after the last event of a log whose chain holds. */
  finish(): { checks: Check[]; signerChecked: boolean } {
    this.requireSignature();
    const checks = [this.signatureResult(), ...this.receiptResults()];
    const isVouchedFor = this.signedVersion === this.last?.version;
    return {
      checks,
      signerChecked: isVouchedFor && this.trust.trustedKeys !== undefined,
    };
  }

  /** What can be said of a log that could not be read to its end. */
  abandon(): Check[] {
    return [this.fault ? failed('signatures', this.fault) : skipped('signatures', 'the chain is broken')];
  }

  private signatureResult(): Check {
    if (this.fault) return failed('signatures', this.fault);
    if (this.signers.size === 0) return skipped('signatures', 'nothing is signed until the battle ends');
    const signer = [...this.signers].join(', ');
    const standing = this.trust.trustedKeys
      ? 'which is trusted'
      : 'but whether to trust that key was not checked';
    return passed('signatures', `signed by ${signer}, ${standing}`);
  }

  private receiptResults(): Check[] {
    const { receipts = [] } = this.trust;
    if (receipts.length === 0) return [];
    const fault = receipts.map((receipt) => this.faultOf(receipt)).find(Boolean) ?? this.receiptFault;
    if (fault) return [failed('receipt', fault)];
    const version = Math.max(...receipts.map((receipt) => receipt.version));
    this.signedVersion = Math.max(this.signedVersion, version);
    return [passed('receipt', `the log up to version ${version} is the one that a receipt was given for`)];
  }

  private faultOf(receipt: Receipt): Fault | undefined {
    const flaw = this.flawOf(receipt.signature, hashOfReceipt(receipt));
    if (flaw !== undefined) return { detail: `the signature of the receipt ${flaw}` };
    if (receipt.battleId !== this.last?.battleId) {
      return { detail: `the receipt is for battle ${receipt.battleId}` };
    }
    // Otherwise a rigged battle could escape re-execution, by calling all that was played so far inherited.
    if (receipt.version < this.forkVersion) {
      return {
        version: this.forkVersion,
        detail: `the log claims to be a fork, but a receipt shows this battle in play at version ${receipt.version}`,
      };
    }
    const { version } = this.last;
    if (receipt.version <= version) return undefined;
    return {
      version: version + 1,
      detail: `the log stops at ${version}, but the receipt is for version ${receipt.version}`,
    };
  }

  private requireSignature(): void {
    if (!this.hasEnded || !this.last || this.last.signature) return;
    const { version } = this.last;
    this.fault ??= { version, detail: `event ${version} should be signed, and is not` };
  }

  private flawOf(signature: Signature, hash: string): string | undefined {
    if (!signs(signature, hash)) return 'is not valid';
    if (this.trust.trustedKeys?.includes(signature.keyId) === false) {
      return `is by the untrusted key ${signature.keyId}`;
    }
    this.signers.add(signature.keyId);
    return undefined;
  }
}
