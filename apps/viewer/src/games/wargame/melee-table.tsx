import { Table } from '@mantine/core';
import type { State } from '@skald/client';
import type { MeleeOdds } from '@skald/wargame';
import type { ReactNode } from 'react';
import { figure, percent } from '../../shell/wording';
import { nameOfUnit } from './units';

const ROWS: readonly (readonly [string, (side: MeleeOdds['charger']) => string])[] = [
  ['Mean wounds taken', ({ wounds }) => figure(wounds.mean, 1)],
  ['Mean models lost', ({ kills }) => figure(kills.mean, 1)],
  ['Destroyed', ({ destroyChance }) => percent(destroyChance)],
  ['Routs', ({ routChance }) => percent(routChance)],
  ['Becomes Shaken', ({ shakenChance }) => percent(shakenChance)],
];

/** How a charge would leave both sides. */
export function MeleeTable({
  state,
  odds,
}: Readonly<{ state: State<'wargame'>; odds: MeleeOdds }>): ReactNode {
  const sides = [odds.charger, odds.defender];
  return (
    <Table aria-label="After the melee" fz="xs" verticalSpacing={2} horizontalSpacing={4} layout="fixed">
      <Table.Thead>
        <Table.Tr>
          <Table.Th w="42%">After the melee</Table.Th>
          {sides.map(({ unitId }) => (
            <Table.Th key={unitId} ta="right" style={{ overflowWrap: 'anywhere' }}>
              {nameOfUnit(state, unitId)}
            </Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {ROWS.map(([label, valueOf]) => (
          <Table.Tr key={label}>
            <Table.Th scope="row" fw={400}>
              {label}
            </Table.Th>
            {sides.map((side) => (
              <Table.Td key={side.unitId} ta="right" fw={650} className="figure">
                {valueOf(side)}
              </Table.Td>
            ))}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
