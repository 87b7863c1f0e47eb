import { Table } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './audit.module.css';

interface Props {
  readonly label: string;
  readonly columns: readonly string[];
  /** Each is a name, and then its figures. */
  readonly rows: readonly (readonly string[])[];
  /** For one that repeats a chart. */
  readonly isFolded?: boolean;
}

export function FigureTable({ label, columns, rows, isFolded = false }: Props): ReactNode {
  const table = (
    <div className={classes.figures} role="group" aria-label={label} tabIndex={0}>
      <Table fz="xs" horizontalSpacing={6} verticalSpacing={4}>
        <Table.Thead>
          <Table.Tr>
            {columns.map((column) => (
              <Table.Th key={column} scope="col">
                {column}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map(([name, ...figures], row) => (
            <Table.Tr key={row}>
              <Table.Th scope="row" fw={400}>
                {name}
              </Table.Th>
              {figures.map((text, column) => (
                <Table.Td key={column} className="figure">
                  {text}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </div>
  );
  if (!isFolded) return table;
  return (
    <details className={classes.folded}>
      <summary>As a table</summary>
      {table}
    </details>
  );
}
