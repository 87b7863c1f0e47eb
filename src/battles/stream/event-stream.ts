import type { BattleHead } from '../live/live-battles';
import type { LoggedEvent } from '../log/showings';
import type { OpenBattle } from '../reading/open-battle';

/** Whoever follows a battle, by whatever means. */
export interface Follower {
  /** Resolves when it has room for more. `id` is the version. */
  send(events: readonly { readonly id: number; readonly data: string }[]): Promise<void>;
  /** After the battle's last event. */
  end(): Promise<void> | void;
}

/** One follower's events: each event of a battle after some version, once and in order. */
export class EventStream {
  constructor(
    private readonly client: Follower,
    private readonly battle: OpenBattle,
    private readonly head: BattleHead,
    private version: number,
    private readonly requireAccess: () => Promise<void>,
  ) {}

  /** Sends new events if they follow on from the last one sent. Otherwise, or given none, it reads the store. */
  async deliver(events: readonly LoggedEvent[]): Promise<void> {
    const { battle, head } = this;
    if ((events[0]?.version ?? Infinity) <= this.version + 1) {
      return this.send(await battle.shown(head, events));
    }
    for await (const page of battle.pages(head, this.version, Infinity)) {
      // Catching up can take long, and reach events from after a revocation.
      await this.requireAccess();
      await this.send(page);
    }
  }

  private async send(events: readonly LoggedEvent[]): Promise<void> {
    const fresh = events.filter(({ version }) => version > this.version);
    const last = fresh.at(-1);
    if (!last) return;
    this.version = last.version;
    await this.client.send(fresh.map(({ version, data }) => ({ id: version, data })));
    if (last.type === 'BattleClosed') await this.client.end();
  }
}
