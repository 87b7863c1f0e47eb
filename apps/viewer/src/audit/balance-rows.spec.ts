import type { BalanceGroup } from '@skald/client';
import { rowsOf } from './balance-rows';

const group = (contentHash: string, dropped: Record<string, number>) =>
  ({
    contentHash,
    loot: Object.entries(dropped).map(([id, count]) => ({ kind: 'item', id, dropped: count })),
  }) as BalanceGroup;

it("keeps a thing's contents together, and puts the greatest thing first", () => {
  const groups = [group('old', { axe: 5, bow: 1 }), group('new', { axe: 2, bow: 9, cap: 3 })];
  const rows = rowsOf(
    groups,
    ({ loot }) => loot,
    ({ dropped }) => dropped,
    ({ id }) => id,
  );
  expect(rows.map(({ label }) => label)).toEqual([
    'bow · old',
    'bow · new',
    'axe · old',
    'axe · new',
    'cap · new',
  ]);
});
