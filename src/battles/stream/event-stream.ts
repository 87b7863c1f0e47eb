import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import type { BattleHead } from '../live/live-battles';
import type { LoggedEvent } from '../log/showings';
import type { OpenBattle } from '../reading/open-battle';

/** One client's server-sent events: each event of a battle after some version, once and in order. */
export class EventStream {
  private readonly closed = new AbortController();

  constructor(
    private readonly response: ServerResponse,
    private readonly battle: OpenBattle,
    private readonly head: BattleHead,
    private version: number,
    private readonly stallMs: number,
  ) {
    response.once('close', () => this.closed.abort());
  }

  /** Sends new events if they follow on from the last one sent. Otherwise, or given none, it reads the store. */
  async deliver(events: readonly LoggedEvent[]): Promise<void> {
    const { battle, head } = this;
    if ((events[0]?.version ?? Infinity) <= this.version + 1) {
      return this.send(await battle.shown(head, events));
    }
    for await (const page of battle.pages(head, this.version, Infinity)) await this.send(page);
  }

  /** Keeps proxies from taking a quiet stream for a dead one. */
  beat(): Promise<void> {
    return this.write(':\n\n');
  }

  private async send(events: readonly LoggedEvent[]): Promise<void> {
    const fresh = events.filter(({ version }) => version > this.version);
    const last = fresh.at(-1);
    if (!last) return;
    this.version = last.version;
    await this.write(fresh.map(({ version, data }) => `id: ${version}\ndata: ${data}\n\n`).join(''));
    if (last.type === 'BattleClosed') await this.end();
  }

  private async write(text: string): Promise<void> {
    this.closed.signal.throwIfAborted();
    if (this.response.writableEnded || this.response.write(text)) return;
    await this.taken('drain');
  }

  private end(): Promise<void> {
    this.response.end();
    return this.taken('finish');
  }

  /** Rejects when the reader has gone, or has taken nothing for too long. */
  private async taken(sign: 'drain' | 'finish'): Promise<void> {
    const stalled = setTimeout(() => this.closed.abort(), this.stallMs).unref();
    await once(this.response, sign, { signal: this.closed.signal }).finally(() => clearTimeout(stalled));
  }
}
