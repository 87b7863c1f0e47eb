import { Alert, Group, NativeSelect, SegmentedControl, SimpleGrid, Stack, Text } from '@mantine/core';
import type { Matchups } from '@skald/client';
import { numberNamesakes } from '@skald/engine/rules';
import { useMemo, useState } from 'react';
import type { ReactNode } from 'react';
import { useRulebooks } from '../balance/use-rulebooks';
import { GapList, GAPS_TITLE } from '../gaps/gap-list';
import { Card } from '../shell/card';
import { capitalised, sentence } from '../shell/wording';
import { HeatMap } from './heat-map';
import type { Pair } from './heat-map';
import { measureOf, MEASURES } from './measures';
import type { Reading } from './measures';
import { PairDialog } from './pair-dialog';
import { SIDES } from './question';
import type { Question } from './question';
import type { ListedUnit } from './unit-heading';

const ATTACKS = [
  { value: 'shooting', label: 'Shooting' },
  { value: 'charge', label: 'Charge' },
];

interface Props {
  readonly table: Matchups;
  readonly question: Question;
  /** Whether the form still holds that question. */
  readonly isCurrent: boolean;
  readonly reading: Reading;
  readonly onRead: (reading: Reading) => void;
}

function withDistinctNames(units: readonly ListedUnit[]): ListedUnit[] {
  return numberNamesakes(units).map((unit) => ({
    ...unit,
    gaps: unit.gaps.map((gap) => ({ ...gap, unit: unit.name })),
  }));
}

export function MatchupsView({ table: reply, question, isCurrent, reading, onRead }: Props): ReactNode {
  const table = useMemo(
    () => ({
      ...reply,
      attackers: withDistinctNames(reply.attackers),
      defenders: withDistinctNames(reply.defenders),
    }),
    [reply],
  );
  const [opened, setOpened] = useState<Pair>();
  const { attack } = reading;
  const measure = measureOf(reading);
  const rulebook = useRulebooks('wargame').data?.find(({ id }) => id === question.rulebook);
  const terms = [
    rulebook?.name ?? 'The default rulebook',
    question.distance === undefined ? 'any distance' : `at ${question.distance}″`,
    question.cover ? 'in cover' : 'in the open',
  ];

  return (
    <>
      <Stack className="panel" p={{ base: 'xs', sm: 'md' }} gap="sm">
        {!isCurrent && (
          <Alert color="gold" p="xs" role="status">
            The form has changed since this table was made. Compare again to bring it up to date.
          </Alert>
        )}
        <Group gap="sm">
          <SegmentedControl
            aria-label="Attack"
            data={ATTACKS}
            value={attack}
            onChange={(value) => onRead({ ...reading, attack: value === 'charge' ? 'charge' : 'shooting' })}
          />
          <NativeSelect
            aria-label="Measure"
            data={MEASURES[attack].map(({ id, label }) => ({ value: id, label }))}
            value={measure.id}
            onChange={({ target }) => onRead({ attack, measureId: target.value })}
          />
          <Text size="sm" c="dimmed">
            {terms.join(' · ')}
          </Text>
        </Group>
        <HeatMap table={table} attack={attack} measure={measure} onOpen={setOpened} />
        <Text size="xs" c="dimmed">
          {attack === 'shooting'
            ? 'One shot with every weapon in range, with both units at full strength.'
            : 'One whole melee at full strength: the defender strikes back, and the loser tests its morale.'}{' '}
          Open a cell for its distributions.
        </Text>
      </Stack>
      {table.warnings.length > 0 && (
        <Card title="Warnings">
          {table.warnings.map((warning, index) => (
            <Text key={index} size="sm">
              {sentence(warning)}
            </Text>
          ))}
        </Card>
      )}
      <SimpleGrid cols={{ base: 1, sm: 2 }} style={{ alignItems: 'start' }}>
        {SIDES.map((side) => {
          const gaps = table[side].flatMap((unit) => unit.gaps);
          return (
            gaps.length > 0 && (
              <Card key={side} title={`${capitalised(side)}: ${GAPS_TITLE.toLowerCase()}`}>
                <GapList gaps={gaps} unitOf={({ unit }) => unit} />
              </Card>
            )
          );
        })}
      </SimpleGrid>
      <PairDialog pair={opened} attack={attack} onClose={() => setOpened(undefined)} />
    </>
  );
}
