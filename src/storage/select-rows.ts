import { sql } from 'kysely';
import type { RawBuilder } from 'kysely';
import { isPostgres } from './read-models';
import type { ReadModels, Tables } from './read-models';

type Value = string | number | null;

/**
 * A `SELECT` of any number of rows, bound as one JSON value. Building and preparing a statement with a parameter for
 * each cell took longer than running it.
 */
export function selectRows<Row extends Record<keyof Row, Value>>(
  db: ReadModels,
  columns: Record<keyof Row & string, 'text' | 'bigint'>,
  rows: readonly Row[],
): RawBuilder<Row> {
  const names = Object.keys(columns) as (keyof Row & string)[];
  const cells = names.map((name, i) => `CAST(value ->> ${i} AS ${columns[name]}) AS ${name}`);
  const json = JSON.stringify(rows.map((row) => names.map((name) => row[name])));
  const elements = isPostgres(db) ? sql`jsonb_array_elements(${json})` : sql`jsonb_each(${json})`;
  return sql`SELECT ${sql.raw(cells.join(', '))} FROM ${elements}`;
}

/** Inserts any number of rows. `conflict` is what follows `ON CONFLICT`. */
export async function insertRows<Table extends keyof Tables>(
  db: ReadModels,
  table: Table,
  columns: Record<keyof Tables[Table] & string, 'text' | 'bigint'>,
  rows: readonly Tables[Table][],
  conflict = 'DO NOTHING',
): Promise<void> {
  if (rows.length === 0) return;
  const selected = selectRows(db, columns, rows as readonly Record<string, Value>[]);
  // Without a `WHERE`, SQLite would read the `ON` as part of a join.
  await sql`INSERT INTO ${sql.table(table)} (${sql.raw(Object.keys(columns).join(', '))}) ${selected}
    WHERE 1 = 1 ON CONFLICT ${sql.raw(conflict)}`.execute(db);
}
