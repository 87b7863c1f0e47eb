import type { Verification } from '@skald/client';
import type { Receipt } from '@skald/engine/rules';
import { conclude, failed } from '@skald/engine/verification/verification';
import type { Check } from '@skald/engine/verification/verification';
import type { CheckedLog } from './checked-log';
import { firstAndLatest, keepReceipt } from './kept-receipts';
import type { Source } from './source';

/** Gives the page's verdict on a log, by the reader's keys and by every receipt that it has. */
export class Judge {
  /** The first and the latest of the server's that have passed, in this browser. */
  kept: readonly Receipt[];
  /** Those that the log is held to, but which are not kept. */
  private readonly given: Receipt[];
  /** Set once the server has signed for fewer events than it has served. */
  private retreat: Check | undefined;
  private wasOk = false;

  constructor(
    { log, receipts }: Source,
    public trustedKeys: readonly string[],
  ) {
    this.kept = receipts;
    this.given = log?.receipt ? [log.receipt] : [];
  }

  /** Takes a receipt from elsewhere, unless it is not this battle's or not genuine. It is not kept, since anyone could have made it. */
  async admit(log: CheckedLog, receipt: Receipt): Promise<void> {
    const { checks } = await log.verdict({ receipts: [receipt] });
    // A fault at no version is the receipt's own.
    const flaw = checks.find(
      ({ name, status, version }) => name === 'receipt' && status === 'failed' && version === undefined,
    );
    if (flaw) throw new Error(flaw.detail);
    this.given.push(receipt);
  }

  /** `latest` is a receipt that the server has just signed. */
  async verdictOn(log: CheckedLog, latest?: Receipt): Promise<Verification> {
    const held = latest ? [...this.kept, latest] : this.kept;
    const verdict = await log.verdict({
      trustedKeys: this.trustedKeys.length > 0 ? this.trustedKeys : undefined,
      receipts: [...held, ...this.given],
    });
    const isOk = verdict.ok && !this.retreat;
    if (isOk) this.kept = firstAndLatest(held);
    if (latest && isOk) keepReceipt(latest);
    // Beside a fault, the receipt that showed it is the proof.
    if (latest && !isOk && this.wasOk) this.given.push(latest);
    this.wasOk = isOk;
    if (!this.retreat) return verdict;
    return conclude(
      verdict.checks.map((check) => (check.name === 'receipt' && this.retreat) || check),
      false,
    );
  }

  noteRetreat(served: number, signed: number): void {
    const detail = `the server has served ${served} events, and now signs for only ${signed}`;
    this.retreat = failed('receipt', { version: signed + 1, detail });
  }
}
