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
