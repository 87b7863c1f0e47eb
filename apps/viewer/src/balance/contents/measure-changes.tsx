import { Badge, Checkbox, Stack, Table, Text } from '@mantine/core';
import type { Estimate, SimulationReport } from '@skald/client';
import { compareReports } from '@skald/engine/simulation/compare';
import type { Change, Measured } from '@skald/engine/simulation/compare';
import type { ReactNode } from 'react';
import { figure, percent, spelledOut } from '../../shell/wording';
import { useAddressFields } from '../form-fields';
import { combatantsOf } from '../report';
import classes from './contents.module.css';

const OF_THE_WHOLE_FIGHT: readonly Measured['kind'][] = ['wins', 'draws', 'rounds'];

function labelOf(of: Measured, combatants: SimulationReport['combatants']): string {
  if (of.kind === 'total') return `${spelledOut(of.group)}: ${spelledOut(of.id)}`;
  if (!('id' in of)) return spelledOut(of.kind);
  if (of.kind === 'wins') return `Wins for ${of.id}`;
  return `${combatants.find(({ id }) => id === of.id)?.name ?? of.id}: ${of.kind}`;
}

/** A rate's change is in percentage points. */
function changeText({ unit }: Change, value: number): string {
  const size = unit === 'rate' ? figure(Math.abs(value) * 100, 1) : figure(Math.abs(value), 2);
  return Number(size) === 0 ? size : `${value < 0 ? '−' : '+'}${size}`;
}

export function MeasureChanges({
  before,
  after,
}: Readonly<Record<'before' | 'after', SimulationReport>>): ReactNode {
  const [{ measures }, choose] = useAddressFields({ measures: '' });
  const showsAll = measures === 'all';
  const changes = compareReports(before, after);
  const combatants = combatantsOf(after);
  const shown = changes.filter(
    ({ of, beyondNoise }) => showsAll || beyondNoise || OF_THE_WHOLE_FIGHT.includes(of.kind),
  );
  const count = (verdict: 'beyondNoise' | 'tooFew'): number => changes.filter((one) => one[verdict]).length;

  return (
    <Stack className="panel" p={{ base: 'xs', sm: 'md' }} gap="sm">
      <Text size="sm">
        {count('beyondNoise')} of {changes.length} changes are beyond noise: their 95% interval leaves out
        zero. Chance alone marks up to 1 in 20.
        {count('tooFew') > 0 && ` Too few runs are behind ${count('tooFew')} to judge by.`}
      </Text>
      <Checkbox
        radius="sm"
        label="Show every measure"
        checked={showsAll}
        onChange={({ target }) => choose({ measures: target.checked ? 'all' : '' })}
      />
      <Table aria-label="Changes" className={classes.measures} horizontalSpacing={6}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Measure</Table.Th>
            <Table.Th>Before</Table.Th>
            <Table.Th>After</Table.Th>
            <Table.Th>Change, with its interval</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {shown.map((change) => (
            <Row key={change.measure} change={change} label={labelOf(change.of, combatants)} />
          ))}
        </Table.Tbody>
      </Table>
      <Text size="xs" c="dimmed">
        A rate’s change is in percentage points. Any other figure is the mean of a run.
      </Text>
    </Stack>
  );
}

function Row({ change, label }: Readonly<{ change: Change; label: string }>): ReactNode {
  const { unit, difference, beyondNoise, tooFew, runs, happened } = change;
  return (
    <Table.Tr>
      <Table.Th scope="row" fw={400}>
        {label} {beyondNoise && <Badge color="gold">Beyond noise</Badge>}
        {tooFew && <Badge>Too few runs</Badge>}
      </Table.Th>
      {(['before', 'after'] as const).map((side) => (
        <Table.Td
          key={side}
          className="figure"
          title={`${happened ? `${happened[side]} of ` : ''}${runs[side]} runs`}
        >
          {unit === 'rate' ? percent(change[side], 1) : figure(change[side], 2)}
        </Table.Td>
      ))}
      <Table.Td>
        <div className={classes.change}>
          <b>{changeText(change, difference.value)}</b>{' '}
          <span>
            {changeText(change, difference.low)} to {changeText(change, difference.high)}
          </span>
          <Interval {...difference} isMarked={beyondNoise} />
        </div>
      </Table.Td>
    </Table.Tr>
  );
}

/** Each has a scale of its own, with zero in the middle. */
function Interval({ value, low, high, isMarked }: Estimate & { readonly isMarked: boolean }): ReactNode {
  const reach = Math.max(-low, high) || 1;
  const x = (amount: number): number => (amount / reach) * 50;
  return (
    <svg viewBox="-55 -8 110 16" width={110} height={16} data-marked={isMarked || undefined} aria-hidden>
      <path d="M0 -8v16" stroke="var(--edge)" />
      <path d={`M${x(low)} 0H${x(high)}`} stroke="currentColor" strokeWidth={2} />
      <circle cx={x(value)} r={3.5} fill="currentColor" />
    </svg>
  );
}
