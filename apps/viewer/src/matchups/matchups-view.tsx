import { Group, NativeSelect, SegmentedControl, SimpleGrid, Stack, Text } from '@mantine/core';
import type { Matchups } from '@skald/client';
import { numberNamesakes } from '@skald/engine/rules';
import { useCallback, useMemo } from 'react';
import type { ReactNode } from 'react';
import { useAddressFields } from '../balance/form-fields';
import { Stale } from '../balance/staleness';
import { useRuleset } from '../battles/use-rulesets';
import { GapList, GAPS_TITLE } from '../gaps/gap-list';
import { useAddress } from '../shell/address';
import { Card } from '../shell/card';
import { capitalised, sentence } from '../shell/wording';
import { HeatMap } from './heat-map';
import type { Pair } from './heat-map';
import { measureOf, MEASURES } from './measures';
import { PairDialog } from './pair-dialog';
import { requestOf, SIDES } from './question';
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
}

function withDistinctNames(units: readonly ListedUnit[]): ListedUnit[] {
  return numberNamesakes(units).map((unit) => ({
    ...unit,
    gaps: unit.gaps.map((gap) => ({ ...gap, unit: unit.name })),
  }));
}

function pairIn(table: Matchups, attackerId: string | null, defenderId: string | null): Pair | undefined {
  const attacker = table.attackers.find(({ id }) => id === attackerId);
  const defender = table.defenders.find(({ id }) => id === defenderId);
  const matchup = table.matchups.find(
    (one) => one.attackerId === attackerId && one.defenderId === defenderId,
  );
  return attacker && defender && matchup && { attacker, defender, matchup };
}

export function MatchupsView({ table: reply, question, isCurrent }: Props): ReactNode {
  const table = useMemo(
    () => ({
      ...reply,
      attackers: withDistinctNames(reply.attackers),
      defenders: withDistinctNames(reply.defenders),
    }),
    [reply],
  );
  const [params, changeAddress] = useAddress();
  const opened = pairIn(table, params.get('attacker'), params.get('defender'));
  const open = useCallback(
    ({ attacker, defender }: Pair) => changeAddress({ attacker: attacker.id, defender: defender.id }),
    [changeAddress],
  );
  const [reading, read] = useAddressFields({ attack: 'shooting', measure: MEASURES.shooting[0].id });
  const attack = reading.attack === 'charge' ? 'charge' : 'shooting';
  const measure = measureOf(attack, reading.measure);
  const rulebook = useRuleset('wargame')?.rulebooks.find(({ id }) => id === question.rulebook);
  const { distance, cover } = requestOf(question);
  const terms = [
    rulebook?.name ?? 'The default rulebook',
    distance === undefined ? 'any distance' : `at ${distance}″`,
    cover ? 'in cover' : 'in the open',
  ];

  return (
    <>
      <Stack className="panel" p={{ base: 'xs', sm: 'md' }} gap="sm">
        <Stale
          what="table"
          reasons={
            isCurrent ? [] : ['The form has changed since it was made. Compare again to bring it up to date.']
          }
        />
        <Group gap="sm">
          <SegmentedControl
            aria-label="Attack"
            data={ATTACKS}
            value={attack}
            onChange={(value) => read({ attack: value })}
          />
          <NativeSelect
            aria-label="Measure"
            data={MEASURES[attack].map(({ id, label }) => ({ value: id, label }))}
            value={measure.id}
            onChange={({ target }) => read({ measure: target.value })}
          />
          <Text size="sm" c="dimmed">
            {terms.join(' · ')}
          </Text>
        </Group>
        <HeatMap table={table} attack={attack} measure={measure} onOpen={open} />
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
      <PairDialog
        pair={opened}
        attack={attack}
        onClose={() => changeAddress({ attacker: null, defender: null }, { replace: true })}
      />
    </>
  );
}
