import { Inject, Injectable } from '@nestjs/common';
import type { SealedEvent } from '@skald/engine';
import { MAX_APPEND_BYTES, VersionConflict } from '@skald/event-store';
import type { EventStore, NewEvent, StoredEvent } from '@skald/event-store';
import { EVENT_STORE } from '../../injection';
import { ABANDONED } from '../../secrets/derived-ids';
import { Keyring } from '../../secrets/keyring';
import { readPages } from '../../storage/read-stream';
import { sealNote } from './append-note';
import type { AppendNote } from './append-note';

const PREFIX = 'battle-';

export function battleStream(battleId: string): string {
  return PREFIX + battleId;
}

export function battleIdOf(stream: string): string | undefined {
  return stream.startsWith(PREFIX) ? stream.slice(PREFIX.length) : undefined;
}

/** Battles' streams in the event store. */
@Injectable()
export class BattleLog {
  constructor(
    @Inject(EVENT_STORE) private readonly store: EventStore,
    private readonly keyring: Keyring,
  ) {}

  append(events: readonly SealedEvent[], note: AppendNote): Promise<void> {
    const [first] = events;
    if (!first) throw new RangeError('An append has at least one event');
    const last = events.length - 1;
    const stored = events.map(({ type, text: data, hash }, i): NewEvent =>
      i === last ? { type, data, metadata: sealNote(this.keyring.newest, hash, note) } : { type, data },
    );
    return this.store.append(battleStream(first.battleId), first.version - 1, stored);
  }

  /**
   * Writes a log that may be too long for one append. The stream is no battle until the last chunk, which has the
   * origin. Chunks of the same events that an earlier try left are skipped.
   */
  async appendInChunks(
    events: AsyncIterable<SealedEvent> | Iterable<SealedEvent>,
    note: () => AppendNote,
    request?: string,
  ): Promise<void> {
    let chunk: SealedEvent[] = [];
    let bytes = 0;
    for await (const event of events) {
      const size = Buffer.byteLength(event.text) + event.type.length;
      if (chunk.length > 0 && bytes + size > MAX_APPEND_BYTES / 2) {
        await this.stage(chunk, request);
        [chunk, bytes] = [[], 0];
      }
      chunk.push(event);
      bytes += size;
    }
    await this.append(chunk, note());
  }

  private async stage(chunk: readonly SealedEvent[], request: string | undefined): Promise<void> {
    try {
      await this.append(chunk, { staged: true, ...(request !== undefined && { request }) });
    } catch (error) {
      const last = chunk.at(-1);
      if (!(error instanceof VersionConflict) || !last) throw error;
      // Its hash covers all the events before it. If it differs, another request has taken this id.
      const [stored] = await this.read(last.battleId, last.version - 1, 1);
      if (stored?.data !== last.text) throw error;
    }
  }

  /** Makes sure that no battle ever comes to exist under this id. False when one does already. */
  async abandon(battleId: string): Promise<boolean> {
    try {
      await this.store.append(battleStream(battleId), 0, [{ type: ABANDONED, data: '{}' }]);
      return true;
    } catch (error) {
      if (!(error instanceof VersionConflict)) throw error;
      return (await this.read(battleId, 0, 1))[0]?.type === ABANDONED;
    }
  }

  read(battleId: string, after: number, limit: number): Promise<StoredEvent[]> {
    return this.store.read(battleStream(battleId), after, limit);
  }

  pages(battleId: string, after = 0, until = Infinity): AsyncGenerator<StoredEvent[]> {
    return readPages(this.store, battleStream(battleId), after, until);
  }
}
