import { Inject, Injectable } from '@nestjs/common';
import type { SealedEvent } from '@skald/engine';
import { VersionConflict } from '@skald/event-store';
import type { EventStore, NewEvent, StoredEvent } from '@skald/event-store';
import { EVENT_STORE } from '../../injection';
import { FairQueue } from '../../scheduling/fair-queue';
import type { Claim } from '../../scheduling/fair-queue';
import { SpareTime } from '../../scheduling/spare-time';
import { ABANDONED } from '../../secrets/derived-ids';
import { Keyring } from '../../secrets/keyring';
import { gone, isMarker, lastMarker, unlessGone } from '../../storage/markers';
import { readPages } from '../../storage/read-stream';
import { sealNote } from './append-note';
import type { AppendNote } from './append-note';

const PREFIX = 'battle-';
/** A retry has to cut a log where the first try did, so this never changes. */
const CHUNK_BYTES = 512 * 1024;
/** Verifying this much, some 30 events, takes about a millisecond. */
const STEP_BYTES = 16 * 1024;
const SPARE_PAGE = 128;

export function battleStream(battleId: string): string {
  return PREFIX + battleId;
}

export function battleIdOf(stream: string): string | undefined {
  return stream.startsWith(PREFIX) ? stream.slice(PREFIX.length) : undefined;
}

/** How a log that takes several appends is written. */
interface Chunking {
  /** For each chunk but the last. */
  readonly staged: Pick<AppendNote, 'request' | 'fork'>;
  /** The version of the marker that it follows, for a battle that was erased. */
  readonly base?: number;
}

/**
 * Battles' streams in the event store. An erased battle's is its marker, and reading it throws `battle-erased`. One that
 * is imported again follows the marker, since no store can use a version twice, and is read as if it began at 1.
 */
@Injectable()
export class BattleLog {
  /** Fewer than a store has connections, so that a command's own reads never wait behind these. */
  private readonly spareReads = new FairQueue(3);

  constructor(
    @Inject(EVENT_STORE) private readonly store: EventStore,
    private readonly keyring: Keyring,
    private readonly spareTime: SpareTime,
  ) {}

  append(events: readonly SealedEvent[], note: AppendNote, base = 0): Promise<void> {
    const [first] = events;
    if (!first) throw new RangeError('An append has at least one event');
    const last = events.length - 1;
    const stored = events.map(({ type, text: data, hash }, i): NewEvent =>
      i === last ? { type, data, metadata: sealNote(this.keyring.newest, hash, note) } : { type, data },
    );
    return this.store.append(battleStream(first.battleId), base + first.version - 1, stored);
  }

  /**
   * Writes a log that may be too long for one append. The stream is no battle until the last chunk, which has the
   * origin. Chunks of the same events that an earlier try left are skipped.
   */
  async appendInChunks(
    events: AsyncIterable<SealedEvent> | Iterable<SealedEvent>,
    note: () => AppendNote,
    chunking: Chunking,
  ): Promise<void> {
    let chunk: SealedEvent[] = [];
    let bytes = 0;
    for await (const event of events) {
      const size = Buffer.byteLength(event.text) + event.type.length;
      if (chunk.length > 0 && bytes + size > CHUNK_BYTES) {
        await this.stage(chunk, chunking);
        [chunk, bytes] = [[], 0];
      }
      chunk.push(event);
      bytes += size;
    }
    await this.append(chunk, note(), chunking.base);
  }

  private async stage(chunk: readonly SealedEvent[], { staged, base }: Chunking): Promise<void> {
    try {
      await this.append(chunk, { ...staged, staged: true }, base);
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
      return (await this.read(battleId, 0, 1).catch(unlessGone))?.[0]?.type === ABANDONED;
    }
  }

  async read(battleId: string, after: number, limit: number): Promise<StoredEvent[]> {
    const events = await this.store.read(battleStream(battleId), after, limit);
    const [first] = events;
    // An erasure that is under way has removed the first events, and its marker is further on.
    const hasLostSome = first !== undefined && first.version !== after + 1;
    const marker = events.findLast(isMarker) ?? (hasLostSome ? await this.markerOf(battleId) : undefined);
    return marker ? this.readPast(marker, after, limit) : events;
  }

  /** Of its latest erasure, whether or not it has been imported since. */
  markerOf(battleId: string): Promise<StoredEvent | undefined> {
    return lastMarker(this.store, battleStream(battleId));
  }

  /** With a `claim` they come in spare time, in pages that are each a small step. */
  pages(battleId: string, after = 0, until = Infinity, claim?: Claim): AsyncGenerator<StoredEvent[]> {
    return claim ? this.inSpareTime(battleId, after, until, claim) : readPages(this, battleId, after, until);
  }

  waitingFor(owner: string): number {
    return this.spareReads.waitingFor(owner);
  }

  private async readPast(marker: StoredEvent, after: number, limit: number): Promise<StoredEvent[]> {
    const { stream, version: base } = marker;
    const events = await this.store.read(stream, base + after, limit);
    const later = events.findLast(isMarker);
    if (later) return this.readPast(later, after, limit);
    if (events.length === 0 && (await this.store.read(stream, base, 1)).length === 0) throw gone(marker);
    return events.map((event) => ({ ...event, version: event.version - base }));
  }

  private async *inSpareTime(
    battleId: string,
    after: number,
    until: number,
    claim: Claim,
  ): AsyncGenerator<StoredEvent[]> {
    for (let from = after; from < until; from += SPARE_PAGE) {
      const limit = Math.min(SPARE_PAGE, until - from);
      await this.spareTime.step(claim);
      const page = await this.spareReads.run(claim, () => this.read(battleId, from, limit));
      for (const part of stepsOf(page)) {
        await this.spareTime.step(claim);
        yield part;
      }
      if (page.length < limit) return;
    }
  }
}

function* stepsOf(page: readonly StoredEvent[]): Generator<StoredEvent[]> {
  let [from, size] = [0, 0];
  for (const [index, { data }] of page.entries()) {
    size += data.length;
    if (size < STEP_BYTES && index < page.length - 1) continue;
    yield page.slice(from, index + 1);
    [from, size] = [index + 1, 0];
  }
}
