import { printable } from '@skald/engine';
import { stringify } from 'csv-stringify/sync';

/** For a spreadsheet, in which no text of a user's may pass for a formula. */
export function csvOf(columns: readonly string[], rows: object[]): string {
  return stringify(rows, {
    columns,
    header: true,
    // Without the mark, Excel does not read it as UTF-8.
    bom: true,
    escape_formulas: true,
    // Where a spreadsheet splits at semicolons, it would find the start of a cell inside one that is not quoted.
    quoted_match: /;/,
    cast: { string: printable, boolean: String },
  });
}
