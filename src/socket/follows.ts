import { Subscription } from 'rxjs';
import type { BattleStreams } from '../battles/stream/battle-streams';
import type { Follower } from '../battles/stream/event-stream';
import type { OpenStreams } from '../battles/stream/open-streams';
import type { Caller } from '../requests/caller';
import { withEvents } from '../requests/json-text';
import { invalidField } from '../requests/rejection';
import type { FollowFrame } from './frames';
import type { Wire } from './wire';

export interface FollowServices {
  readonly streams: BattleStreams;
  readonly places: OpenStreams;
}

/** The battles that one socket follows, by the ids of their frames. */
export class Follows {
  private readonly open = new Map<number, Subscription>();
  private isOver = false;

  constructor(
    private readonly wire: Wire,
    private readonly services: FollowServices,
    private readonly onFailure: (id: number, error: unknown) => void,
  ) {}

  async start(caller: Caller, { id, battleId, after = 0, view }: FollowFrame): Promise<void> {
    const { streams, places } = this.services;
    if (this.isOver) return;
    if (this.open.has(id)) throw invalidField('id', 'is that of a battle that is still being followed');
    const following = new Subscription();
    this.open.set(id, following);
    const deliver = await streams.follow(caller, battleId, { after, view });
    if (following.closed) return;
    if (!deliver) {
      this.end(id);
      return;
    }
    following.add(places.admit(caller));
    void this.wire.send(`{"type":"following","id":${id}}`);
    const error = (cause: unknown): void => this.onFailure(id, cause);
    following.add(deliver(this.followerOf(id, following)).subscribe({ error }));
  }

  /** Stops one, and says so. */
  end(id: number): void {
    this.stop(id);
    void this.wire.send(`{"type":"ended","id":${id}}`);
  }

  stop(id: number): void {
    this.open.get(id)?.unsubscribe();
    this.open.delete(id);
  }

  /** Stops all, and starts no more. */
  close(): void {
    this.isOver = true;
    for (const id of this.open.keys()) this.stop(id);
  }

  private followerOf(id: number, following: Subscription): Follower {
    return {
      send: async (events): Promise<void> => {
        // A delivery that is under way stops only by failing.
        if (following.closed) throw new Error('The battle is no longer followed');
        const texts = events.map(({ data }) => data);
        await this.wire.send(withEvents({ type: 'events', id }, texts));
      },
      end: (): void => {
        if (!following.closed) this.end(id);
      },
    };
  }
}
