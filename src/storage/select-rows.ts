import { sql } from 'kysely';
import type { RawBuilder } from 'kysely';
import { isPostgres } from './read-models';
import type { ReadModels } from './read-models';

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
