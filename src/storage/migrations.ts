import { Migrator, sql } from 'kysely';
import type { Kysely, Migration } from 'kysely';
import { SetupError } from '../settings/setup-error';
import { isPostgres } from './read-models';
import type { ReadModels } from './read-models';

/** In the SQL that SQLite and PostgreSQL share. A released migration never changes: add another. */
const MIGRATIONS: Record<string, (rowId: string) => readonly string[]> = {
  '0001-read-models': (rowId) => [
    `CREATE TABLE checkpoint (
      id integer PRIMARY KEY, position text NOT NULL, count bigint NOT NULL,
      last_stream text NOT NULL, last_version bigint NOT NULL, last_digest text NOT NULL)`,
    `CREATE TABLE battles (
      battle_id text PRIMARY KEY, created_at bigint NOT NULL, seq bigint NOT NULL, ruleset text NOT NULL,
      status text NOT NULL, version bigint NOT NULL, listing text NOT NULL, winner text, wake_at bigint)`,
    'CREATE INDEX battles_by_time ON battles (created_at, seq)',
    'CREATE INDEX battles_by_status ON battles (status, created_at, seq)',
    'CREATE INDEX battles_by_ruleset ON battles (ruleset, created_at, seq)',
    'CREATE INDEX battles_by_ruleset_status ON battles (ruleset, status, created_at, seq)',
    'CREATE INDEX battles_to_wake ON battles (wake_at) WHERE wake_at IS NOT NULL',
    `CREATE TABLE battle_tags (
      name text NOT NULL, value text NOT NULL, created_at bigint NOT NULL, seq bigint NOT NULL,
      battle_id text NOT NULL, PRIMARY KEY (name, value, created_at, seq))`,
    `CREATE TABLE battle_snapshots (
      battle_id text NOT NULL, version bigint NOT NULL, body text NOT NULL, mac text NOT NULL,
      PRIMARY KEY (battle_id, version))`,
    `CREATE TABLE battle_keys (
      battle_id text NOT NULL, key_hash text NOT NULL, version bigint NOT NULL, PRIMARY KEY (battle_id, key_hash))`,
    `CREATE TABLE feed (
      seq ${rowId} PRIMARY KEY, stream text NOT NULL, version bigint NOT NULL, type text NOT NULL,
      at bigint NOT NULL, latest_at bigint NOT NULL, lateness bigint NOT NULL)`,
    'CREATE INDEX feed_by_type ON feed (type, seq)',
    'CREATE INDEX feed_by_time ON feed (latest_at, seq)',
    'CREATE TABLE pending_rewards (battle_id text PRIMARY KEY, version bigint NOT NULL, wake_at bigint NOT NULL)',
    'CREATE INDEX pending_rewards_by_time ON pending_rewards (wake_at)',
  ],
  '0002-stalls': () => [
    `CREATE TABLE stalls (
      battle_id text NOT NULL, work text NOT NULL, version bigint NOT NULL, code text NOT NULL, detail text NOT NULL,
      summary text NOT NULL, since bigint NOT NULL, failures bigint NOT NULL, retry_at bigint NOT NULL,
      PRIMARY KEY (battle_id, work))`,
  ],
  // The new tables need the whole history, so the checkpoint goes. A running 0.1.0 cannot move the new one.
  '0003-live-ops': (rowId) => [
    ...['checkpoint', 'battle_tags', 'battles', 'feed'].map((table) => `DROP TABLE ${table}`),
    `CREATE TABLE checkpoint (
      id integer PRIMARY KEY, position text NOT NULL, events bigint NOT NULL,
      last_stream text NOT NULL, last_version bigint NOT NULL, last_digest text NOT NULL)`,
    `CREATE TABLE battles (
      battle_id text PRIMARY KEY, created_at bigint NOT NULL, seq bigint NOT NULL, ruleset text NOT NULL,
      status text NOT NULL, version bigint NOT NULL, listing text NOT NULL, winner text, wake_at bigint,
      content_hash text NOT NULL, practice integer NOT NULL, closed_at bigint)`,
    'CREATE INDEX battles_by_time ON battles (created_at, seq)',
    'CREATE INDEX battles_by_status ON battles (status, created_at, seq)',
    'CREATE INDEX battles_by_ruleset ON battles (ruleset, created_at, seq)',
    'CREATE INDEX battles_by_ruleset_status ON battles (ruleset, status, created_at, seq)',
    'CREATE INDEX battles_by_content ON battles (content_hash, created_at, seq)',
    'CREATE INDEX battles_for_practice ON battles (created_at, seq) WHERE practice = 1',
    'CREATE INDEX battles_not_closed ON battles (created_at, seq) WHERE closed_at IS NULL',
    'CREATE INDEX battles_to_wake ON battles (wake_at) WHERE wake_at IS NOT NULL',
    `CREATE TABLE battle_tags (
      name text NOT NULL, value text NOT NULL, created_at bigint NOT NULL, seq bigint NOT NULL,
      battle_id text NOT NULL, PRIMARY KEY (name, value, created_at, seq))`,
    `CREATE TABLE feed (
      seq ${rowId} PRIMARY KEY, stream text NOT NULL, version bigint NOT NULL, type text NOT NULL,
      at bigint NOT NULL, latest_at bigint NOT NULL, lateness bigint NOT NULL,
      stream_seq bigint NOT NULL, practice integer NOT NULL)`,
    'CREATE INDEX feed_by_type ON feed (type, seq)',
    'CREATE INDEX feed_by_time ON feed (latest_at, seq)',
    'CREATE INDEX feed_by_stream ON feed (stream_seq)',
    'CREATE INDEX feed_of_practice ON feed (seq) WHERE practice > 0',
    `CREATE TABLE feed_streams (
      stream text PRIMARY KEY, seq bigint NOT NULL, ruleset text, practice integer NOT NULL,
      metadata text NOT NULL, inherited_until bigint NOT NULL)`,
    'CREATE TABLE webhooks (webhook_id text PRIMARY KEY, seq bigint NOT NULL)',
    'CREATE TABLE uncounted (battle_id text PRIMARY KEY, version bigint NOT NULL, wake_at bigint)',
    'CREATE INDEX uncounted_by_time ON uncounted (wake_at) WHERE wake_at IS NOT NULL',
    'CREATE TABLE battle_counts (battle_id text PRIMARY KEY, counts text NOT NULL)',
    `CREATE TABLE report_totals (
      report text NOT NULL, content_hash text NOT NULL, practice integer NOT NULL, inherited integer NOT NULL,
      ended integer NOT NULL, ruleset text NOT NULL, name text NOT NULL, amount bigint NOT NULL,
      PRIMARY KEY (report, content_hash, practice, inherited, ended, ruleset, name))`,
    'CREATE INDEX report_totals_of_nothing ON report_totals (amount) WHERE amount = 0',
    `CREATE TABLE characters (
      character_id text PRIMARY KEY, seq bigint NOT NULL UNIQUE, class_id text NOT NULL, level bigint NOT NULL,
      listing text NOT NULL)`,
    'CREATE INDEX characters_by_class ON characters (class_id, seq)',
    `CREATE TABLE character_tags (
      name text NOT NULL, value text NOT NULL, seq bigint NOT NULL, PRIMARY KEY (name, value, seq))`,
    'CREATE INDEX character_tags_by_character ON character_tags (seq)',
    'CREATE TABLE mentions (character_id text NOT NULL, stream text NOT NULL, PRIMARY KEY (character_id, stream))',
    'CREATE INDEX mentions_by_stream ON mentions (stream)',
    `CREATE TABLE erasures (
      seq ${rowId} PRIMARY KEY, kind text NOT NULL, id text NOT NULL, version bigint NOT NULL, wake_at bigint)`,
    'CREATE INDEX erasures_to_finish ON erasures (wake_at) WHERE wake_at IS NOT NULL',
  ],
  // Without a checkpoint the read models are built again, and so list the earlier simulations too.
  '0004-simulations': () => [
    `CREATE TABLE simulations (
      simulation_id text PRIMARY KEY, seq bigint NOT NULL UNIQUE, listing text NOT NULL, ending text)`,
    'DELETE FROM checkpoint',
  ],
};

export async function migrateReadModels(db: Kysely<unknown>): Promise<ReadModels> {
  // A key of 64 bits. Only under the name `integer` does SQLite keep it in the table, with no index beside it.
  const rowId = isPostgres(db as ReadModels) ? 'bigint' : 'integer';
  const migrations = Object.entries(MIGRATIONS).map(([name, statements]): [string, Migration] => [
    name,
    {
      async up(transaction): Promise<void> {
        for (const statement of statements(rowId)) await sql.raw(statement).execute(transaction);
      },
    },
  ]);
  const provider = { getMigrations: () => Promise.resolve(Object.fromEntries(migrations)) };
  const { error } = await new Migrator({ db, provider }).migrateToLatest();
  if (error instanceof Error && error.message.startsWith('corrupted migrations')) {
    throw new SetupError('The read models were written by a newer version of Skald. Upgrade this one.');
  }
  if (error instanceof Error) throw error;
  return db as ReadModels;
}
