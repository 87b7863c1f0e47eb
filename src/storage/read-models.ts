import { PostgresAdapter, sql } from 'kysely';
import type { Kysely } from 'kysely';
import type { Erasable } from './markers';

/** SQLite has no booleans. */
export type Flag = 0 | 1;

export function flagOf(isSet: boolean): Flag {
  return isSet ? 1 : 0;
}

/** Every table here is derived from the event store, and can be emptied. Times are milliseconds since 1970. */
export interface Tables {
  checkpoint: {
    id: number;
    position: string;
    /** How many have been projected. */
    events: number;
    /** The last of them, by which a store that was restored from a backup is noticed. */
    last_stream: string;
    last_version: number;
    last_digest: string;
  };
  battles: {
    battle_id: string;
    created_at: number;
    seq: number;
    ruleset: string;
    status: 'active' | 'ended';
    version: number;
    /** The rest of the battle's list entry, as JSON. */
    listing: string;
    winner: string | null;
    /** When the server has to play a turn or close the battle, unless something happens first. */
    wake_at: number | null;
    content_hash: string;
    practice: Flag;
    closed_at: number | null;
  };
  battle_tags: { name: string; value: string; created_at: number; seq: number; battle_id: string };
  battle_snapshots: { battle_id: string; version: number; body: string; mac: string };
  battle_keys: { battle_id: string; key_hash: string; version: number };
  feed: {
    seq: number;
    stream: string;
    version: number;
    type: string;
    at: number;
    /** The greatest `at` so far. Unlike `at` it never falls, so a time can be looked up in commit order. */
    latest_at: number;
    /** The most that any `at` so far has been behind `latest_at`. */
    lateness: number;
    /** The `seq` in `feed_streams`. An index of it grows at its end, where one of `stream` would all over. */
    stream_seq: number;
    /** 2 for the marker of an erasure, which anyone who may hold a copy has to hear of. */
    practice: Flag | 2;
  };
  /** The context of a stream's events. */
  feed_streams: {
    stream: string;
    seq: number;
    ruleset: string | null;
    practice: Flag;
    metadata: string;
    /** The last version that came from a fork's parent or an import. */
    inherited_until: number;
  };
  webhooks: { webhook_id: string; seq: number };
  /** Battles that the reports do not have to their end. `version` is how far they do, and only an ended one is due. */
  uncounted: { battle_id: string; version: number; wake_at: number | null };
  /** What each battle has added to `report_totals`, as JSON. */
  battle_counts: { battle_id: string; counts: string };
  report_totals: {
    report: string;
    /** Each amount is also added under the empty string. */
    content_hash: string;
    practice: Flag;
    inherited: Flag;
    ended: Flag;
    ruleset: string;
    name: string;
    amount: number;
  };
  characters: { character_id: string; seq: number; class_id: string; level: number; listing: string };
  character_tags: { name: string; value: string; seq: number };
  /** `listing` is what was asked for, and `ending` how it came out, each as JSON. */
  simulations: { simulation_id: string; seq: number; listing: string; ending: string | null };
  /** The battles and simulations that hold a character's name. */
  mentions: { character_id: string; stream: string };
  /** Markers, by their `version`. `wake_at` is null once what they replace is known to be gone. */
  erasures: { seq: number; kind: Erasable; id: string; version: number; wake_at: number | null };
  pending_rewards: { battle_id: string; version: number; wake_at: number };
  /** Work of the server's own that fails. A row counts only while that work is still due at this version. */
  stalls: {
    battle_id: string;
    work: 'turn' | 'rewards';
    version: number;
    code: string;
    detail: string;
    /** What a player may know of the cause. */
    summary: string;
    since: number;
    failures: number;
    retry_at: number;
  };
}

export type ReadModels = Kysely<Tables>;

/** In the order in which queries and transactions take them, so that emptying them deadlocks with none. */
const DERIVED_TABLES = [
  'uncounted',
  'battle_tags',
  'battles',
  'battle_keys',
  'battle_snapshots',
  'feed',
  'feed_streams',
  'pending_rewards',
  'stalls',
  'webhooks',
  'battle_counts',
  'report_totals',
  'characters',
  'character_tags',
  'simulations',
  'mentions',
  'erasures',
] as const satisfies readonly (keyof Tables)[];

export function isPostgres(db: ReadModels): boolean {
  return db.getExecutor().adapter instanceof PostgresAdapter;
}

/**
 * On PostgreSQL, deleting many rows would outlast the statement timeout. It would also miss a snapshot that is being
 * saved meanwhile, which would then vouch for idempotency keys that are gone.
 */
export async function emptyDerivedTables(transaction: ReadModels): Promise<void> {
  const tables = sql.join(DERIVED_TABLES.map((table) => sql.table(table)));
  if (isPostgres(transaction)) await sql`TRUNCATE ${tables}`.execute(transaction);
  else for (const table of DERIVED_TABLES) await transaction.deleteFrom(table).execute();
}

/** Splits rows into batches that stay under every database's limit on bound values. */
export function batchesOf<Row>(rows: readonly Row[], size = 500): Row[][] {
  return Array.from({ length: Math.ceil(rows.length / size) }, (_, i) =>
    rows.slice(i * size, (i + 1) * size),
  );
}
