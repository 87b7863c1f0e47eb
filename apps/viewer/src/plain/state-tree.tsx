import { Button, Text } from '@mantine/core';
import { useState } from 'react';
import type { ReactNode } from 'react';
import { figure } from '../shell/wording';
import classes from './plain.module.css';

/** The caption and the header show these. */
const SHOWN_ELSEWHERE = ['status', 'closed', 'round', 'turn', 'activeTeamId', 'waitingFor', 'winner'];
const SHOWN_AT_FIRST = 400;

export function StateTree({ state }: { readonly state: object }): ReactNode {
  const fields = Object.entries(state).filter(([name]) => !SHOWN_ELSEWHERE.includes(name));
  // The game's own fields are the news.
  return <Fields fields={fields.toSorted(([a], [b]) => Number(a === 'teams') - Number(b === 'teams'))} />;
}

function isNested(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

function Fields({ fields }: { readonly fields: readonly (readonly [string, unknown])[] }): ReactNode {
  return (
    <dl className={classes.fields}>
      {fields.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            <Value value={value} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Value({ value }: { readonly value: unknown }): ReactNode {
  if (value === null) return <span className={classes.none}>–</span>;
  if (!isNested(value)) return typeof value === 'string' ? value : JSON.stringify(value);
  if (Object.keys(value).length === 0) return <span className={classes.none}>none</span>;
  return Array.isArray(value) ? <List items={value} /> : <Fields fields={Object.entries(value)} />;
}

function List({ items }: { readonly items: readonly unknown[] }): ReactNode {
  const [count, setCount] = useState(SHOWN_AT_FIRST);
  // A square number of plain values is most likely a board. Each shows its index, in case it is not.
  const side = Math.sqrt(items.length);
  const isPlain = !items.some(isNested);
  const isSquare = isPlain && side >= 3 && Number.isInteger(side);
  const layout = isSquare ? 'square' : items.every(Array.isArray) ? 'rows' : 'flow';
  return (
    <>
      <ol
        className={classes.list}
        data-layout={layout}
        style={isSquare ? { gridTemplateColumns: `repeat(${side}, auto)` } : undefined}
      >
        {items.slice(0, count).map((item, index) => (
          <li key={index} data-index={index} className={isNested(item) ? classes.card : classes.cell}>
            <Value value={item} />
          </li>
        ))}
      </ol>
      {items.length > count && (
        <Button size="compact-xs" variant="subtle" onClick={() => setCount(items.length)}>
          <Text size="xs">Show all {figure(items.length)}</Text>
        </Button>
      )}
    </>
  );
}
