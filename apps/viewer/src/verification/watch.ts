import type { BattleClient, Verification } from '@skald/client';
import type { Definitions } from '@skald/engine';
import { receiptSchema } from '@skald/engine/rules';
import type { BattleOpening, Receipt } from '@skald/engine/rules';
import type { Recording } from '../replay/recording';
import { CheckedLog } from './checked-log';
import { Judge } from './judge';
import { servedBattleOf } from './source';
import type { Source } from './source';
import { verifierFailure } from './verifier';

/** Events that come within this time of each other are checked and drawn together. */
const BATCH_MS = 30;
/** While events come, a receipt is asked for this often. */
const RECEIPT_MS = 2000;

/** What is known of a battle. No event is in the recording before the page has found it in its place in the chain. */
export interface Watched {
  readonly rejected?: CheckedLog['rejected'];
  readonly recording?: Recording | undefined;
  readonly definitions?: Definitions | undefined;
  /** The latest version recorded. */
  readonly head: number;
  /** The page's own. */
  readonly verdict?: Verification;
  /** The server can see into its store, so a fault that it owns up to counts. Its word that all is well does not. */
  readonly serversVerdict?: Verification | undefined;
  readonly receipts: readonly Receipt[];
  readonly isConnected: boolean;
  /** Why the stream has stopped for good. */
  readonly error?: unknown;
  /** Why the latest events could not be checked. It lasts until others are. */
  readonly setback?: unknown;
}

/** Keeps a battle's recording and verdict up to date, from the past and then as events come. */
export class Watch {
  private watched: Watched;
  private readonly stopper = new AbortController();
  private readonly log: CheckedLog | undefined;
  private readonly battle: BattleClient | undefined;
  private readonly judge: Judge;
  /** The log takes one step at a time. */
  private steps = Promise.resolve();
  private receiptTimer: ReturnType<typeof setTimeout> | undefined;
  /** The server is first asked once the log has been read, and so need not be before then. */
  private isOpening = true;

  constructor(
    source: Source,
    trustedKeys: readonly string[],
    recordingOf: (opening: BattleOpening) => Recording,
    private readonly onChange: (watched: Watched, watch: Watch) => void,
  ) {
    const { log, refusal, receipts } = source;
    this.battle = servedBattleOf(source);
    this.judge = new Judge(source, trustedKeys);
    this.watched = { head: 0, isConnected: true, serversVerdict: refusal, receipts };
    this.show({});
    if (!log) return;
    this.log = new CheckedLog(source, log, recordingOf);
    void this.step(async (checked) => {
      await checked.take(log.events);
      await this.showVerdict(checked);
    })
      .then(() => this.getReceipt())
      .then(() => {
        this.isOpening = false;
        return this.askServer();
      });
  }

  /** Takes new events from the server until the battle closes, its chain breaks, or `signal` says to stop. */
  async follow(signal: AbortSignal): Promise<void> {
    await this.steps;
    const { battle, log } = this;
    if (!battle || !log?.recording || log.rejected || log.recording.events.at(-1)?.type === 'BattleClosed') {
      return;
    }
    const onConnection = (isConnected: boolean): void => {
      // The server may have been restarted on another store.
      if (isConnected && !this.watched.isConnected) void this.lookAgain();
      this.show({ isConnected });
    };
    const batch: unknown[] = [];
    try {
      for await (const event of battle.follow({ after: log.version, signal, onConnection })) {
        if (this.watched.rejected) return;
        if (batch.push(event) === 1) setTimeout(() => this.take(batch.splice(0)), BATCH_MS);
      }
    } catch (error) {
      if (signal.aborted) return;
      this.show({ error, isConnected: true });
      await this.lookAgain();
    }
  }

  trust(keys: readonly string[]): void {
    if (keys === this.judge.trustedKeys) return;
    this.judge.trustedKeys = keys;
    void this.step((log) => this.showVerdict(log));
  }

  /** Throws for a receipt that is not this battle's, or not genuine. */
  async holdTo(receipt: Receipt): Promise<void> {
    await this.getReceipt();
    if (this.log) await this.judge.admit(this.log, receipt);
    await this.step((log) => this.showVerdict(log));
  }

  async askServer(): Promise<void> {
    if (this.isOpening) return;
    const { signal } = this.stopper;
    // With no answer the page's own verdict stands alone.
    const serversVerdict = await this.battle?.verify({ signal }).catch(() => undefined);
    if (serversVerdict) this.show({ serversVerdict });
  }

  close(): void {
    void this.steps.then(() => this.log?.close());
    this.stopper.abort();
    clearTimeout(this.receiptTimer);
  }

  private take(events: readonly unknown[]): void {
    void this.step(async (log) => {
      await log.take(events);
      await this.showVerdict(log);
    });
    this.receiptTimer ??= setTimeout(() => {
      this.receiptTimer = undefined;
      void this.getReceipt();
    }, RECEIPT_MS);
  }

  private async lookAgain(): Promise<void> {
    await Promise.all([this.getReceipt(), this.askServer()]);
  }

  /** Has the server sign for where the battle stands, and holds it to that. */
  private getReceipt(): Promise<void> {
    const { battle } = this;
    const { signal } = this.stopper;
    return this.step(async (log) => {
      if (!battle || log.rejected) return;
      // The verdict stands without one, and the next event brings another try.
      const receipt = receiptSchema.safeParse(await battle.receipt({ signal }).catch(() => undefined)).data;
      if (!receipt) return;
      if (receipt.version > log.version) {
        await log.take(await battle.events({ after: log.version }, { signal }).all());
      } else if (receipt.version < log.version) {
        this.judge.noteRetreat(log.version, receipt.version);
      }
      await this.showVerdict(log, receipt);
    });
  }

  /** Shows what is recorded, and never without the verdict on it. With a new receipt the log is as long as the server will make it. */
  private async showVerdict(log: CheckedLog, receipt?: Receipt): Promise<void> {
    if (log.isMidAppend && !receipt && this.watched.verdict) return;
    const verdict = await this.judge.verdictOn(log, receipt);
    const { recording, definitions, rejected, version: head } = log;
    this.show({
      recording,
      definitions,
      rejected,
      head,
      setback: undefined,
      verdict,
      receipts: this.judge.kept,
    });
    if (!log.definitions) await this.narrateByServer(log);
  }

  /** For a game whose rules the page lacks. */
  private async narrateByServer(log: CheckedLog): Promise<void> {
    const prose = log.recording?.prose;
    if (!this.battle || !prose || prose.length >= log.version) return;
    const lines = await this.battle.log({ after: prose.length, signal: this.stopper.signal });
    for (const { version, text } of lines) prose[version - 1] = text;
    this.show({});
  }

  private step(work: (log: CheckedLog) => Promise<void>): Promise<void> {
    const { log, stopper } = this;
    this.steps = this.steps
      .then(() => (log && !stopper.signal.aborted ? Promise.race([work(log), verifierFailure]) : undefined))
      .catch((setback: unknown) => this.show({ setback }));
    return this.steps;
  }

  private show(change: Partial<Watched>): void {
    if (this.stopper.signal.aborted) return;
    this.watched = { ...this.watched, ...change };
    this.onChange(this.watched, this);
  }
}
