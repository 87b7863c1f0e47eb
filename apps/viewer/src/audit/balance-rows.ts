import type { BalanceGroup } from '@skald/client';
import { shortId } from '../shell/wording';

export interface Subject {
  readonly kind: string;
  readonly id: string;
}

export type Labelled<Row> = Row & { readonly label: string };

/**
 * The rows of one ruleset's groups, the greatest first. With several contents a thing has a row for each, and those stay
 * together, in the order of the groups.
 */
export function rowsOf<Row extends Subject>(
  groups: readonly BalanceGroup[],
  listOf: (group: BalanceGroup) => readonly Row[],
  sizeOf: (row: Row) => number,
  nameOf: (subject: Subject) => string,
): Labelled<Row>[] {
  const things = new Map<string, Labelled<Row>[]>();
  for (const group of groups) {
    const content = group.contentHash === undefined ? '' : ` · ${shortId(group.contentHash)}`;
    for (const row of listOf(group)) {
      const key = JSON.stringify([row.kind, row.id]);
      things.set(key, [...(things.get(key) ?? []), { ...row, label: nameOf(row) + content }]);
    }
  }
  const greatest = (rows: readonly Row[]): number => Math.max(...rows.map(sizeOf));
  return [...things.values()].sort((a, b) => greatest(b) - greatest(a)).flat();
}
