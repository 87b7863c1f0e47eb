import type { Kysely } from 'kysely';

/** An append's `type`, `data` and `metadata` together stay under this many UTF-8 bytes, on every store. */
export const MAX_APPEND_BYTES = 8 * 1024 * 1024;

export interface NewEvent {
  readonly type: string;
  /** JSON text, which comes back byte for byte. */
  readonly data: string;
  /** JSON text of an object, private to the writer and stored atomically with the event. */
  readonly metadata?: string;
}

export interface StoredEvent extends NewEvent {
  readonly stream: string;
  /** From 1, without gaps, though the first ones may have been truncated. */
  readonly version: number;
}

export interface CommittedEvent extends StoredEvent {
  /** Rises with the commit order of all streams, perhaps in leaps. It never changes or recurs, whatever is truncated. */
  readonly sequence: number;
}

/** A place in the commit order of all streams. Only the store that gave it can read it. */
export type Position = string;

export interface Page {
  readonly events: readonly CommittedEvent[];
  /** Where to read on from. It equals the position asked for only when there was nothing more. */
  readonly position: Position;
}

/**
 * Streams that grow at their end, with one commit order across them. Every method rejects promptly with `StoreUnavailable`
 * while the store cannot be reached, and works again by itself once it can.
 */
export interface EventStore {
  /** The position before the first event. */
  readonly start: Position;

  /**
   * Stores all of `events` or none, and resolves once they are durable. Rejects with `VersionConflict` unless the
   * stream holds exactly `expectedVersion` events. After `StoreUnavailable` they may or may not be stored.
   */
  append(stream: string, expectedVersion: number, events: readonly NewEvent[]): Promise<void>;

  /** Up to `limit` events with versions above `after`, in order. It is short only at the stream's end. */
  read(stream: string, after: number, limit: number): Promise<StoredEvent[]>;

  /** Whether `read` would give any. Those who ask together share the cost, so it suits a check on each request. */
  hasEventsAfter(stream: string, version: number): Promise<boolean>;

  /**
   * Removes a stream's events before this one, which has to be stored: so neither a version nor a position is ever used
   * again. It may be cut short, and repeated.
   */
  truncate(stream: string, keptVersion: number): Promise<void>;

  /**
   * Up to `limit` events of any stream that follow `after`. No event ever commits behind a position once given. A
   * truncated event may still come, but only in a page that also has the one that was kept.
   */
  readAll(after: Position, limit: number): Promise<Page>;

  /** The position after the last committed event. */
  head(): Promise<Position>;

  /** No event up to this position has a greater `sequence`, and every later one has. */
  sequenceAt(position: Position): number;

  /** Rejects as an append would if none can be stored now, and stores nothing. Not every store can tell. */
  checkWritable?(): Promise<void>;

  /**
   * Calls `listener` soon after any process commits an append, and sometimes when none did. Returns the function
   * that stops it.
   */
  watch(listener: () => void): () => void;
}

/** An event store and the SQL database for what is derived from it. */
export interface Storage {
  readonly events: EventStore;
  /** Disposable tables: SQLite or PostgreSQL, so queries keep to what both understand. */
  readonly readModels: Kysely<unknown>;
  /** Waits for the appends under way, then lets go of everything. */
  close(): Promise<void>;
}
