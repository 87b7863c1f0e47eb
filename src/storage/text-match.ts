import { sql } from 'kysely';
import type { Expression, RawBuilder } from 'kysely';
import { isPostgres } from './read-models';
import type { ReadModels } from './read-models';

/** A field of the JSON object in a column. */
export function textIn(db: ReadModels, column: string, field: string): RawBuilder<string> {
  const json = isPostgres(db) ? sql`CAST(${sql.ref(column)} AS json)` : sql.ref(column);
  return sql`${json} ->> ${sql.lit(field)}`;
}

/** Whether some text has `part` in it, in either case. */
export function contains(text: Expression<unknown>, part: string): RawBuilder<boolean> {
  const letters = Array.from(part);
  // SQLite lowers only ASCII, and PostgreSQL what its locale says, so the other letters that matter are lowered by name.
  let lowered = text;
  for (const letter of new Set(letters.filter((one) => one > '\x7f'))) {
    const [lower, upper] = [letter.toLowerCase(), letter.toUpperCase()];
    const capital = letter === lower ? upper : letter;
    // The capital of ß is two letters, which are not to be touched.
    if (capital !== lower && capital.length === letter.length) {
      lowered = sql`replace(${lowered}, ${capital}, ${lower})`;
    }
  }
  const wanted = letters.map((letter) => letter.toLowerCase()).join('');
  return sql`lower(${lowered}) LIKE ${`%${literally(wanted)}%`} ESCAPE '!'`;
}

/** Whether an id, which is in lower case, starts with `start`. */
export function idStartsWith(id: Expression<unknown>, start: string): RawBuilder<boolean> {
  return sql`${id} LIKE ${`${literally(start.toLowerCase())}%`} ESCAPE '!'`;
}

/** Not escaped with a backslash, whose meaning in PostgreSQL's strings depends on a setting. */
function literally(text: string): string {
  return text.replace(/[!%_]/g, '!$&');
}
