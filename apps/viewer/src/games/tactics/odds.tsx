import { Table, Text } from '@mantine/core';
import type { Estimate, Rulesets } from '@skald/client';
import { areAllies } from '@skald/tactics';
import type { ReactNode } from 'react';
import { Distribution } from '../../charts/distribution';
import { counted, figure, percent } from '../../shell/wording';
import type { PreviewProps } from '../game';
import { Figures } from '../sheet-parts';
import { findCombatant, nameOfCombatant } from './combatants';
import { nameWithSide } from './preview';

type TacticsOdds = Rulesets['tactics']['odds'];
type TargetOdds = TacticsOdds['targets'][number];

const HEADINGS = {
  hitChance: 'To hit',
  expectedDamage: 'Mean damage',
  defeatChance: 'To defeat',
  expectedHealing: 'Mean healing',
} as const;
type Measure = keyof typeof HEADINGS;

export function Odds({ state, odds }: PreviewProps<'tactics'> & { readonly odds: TacticsOdds }): ReactNode {
  const aimedAt = odds.targets.filter(({ indirect }) => !indirect);
  const bystanders = odds.targets.filter(({ indirect }) => indirect);
  const measures = measuresOf(aimedAt);
  const user = findCombatant(state, state.activeId);
  const whoIs = (id: string): string => {
    // What a trigger summons is not in the battle yet.
    const one = findCombatant(state, id);
    return nameWithSide(state, {
      id,
      isAlly: one !== undefined && user !== undefined && areAllies(user, one),
    });
  };
  const [only] = aimedAt.length === 1 && measures.length > 0 ? aimedAt : [];
  return (
    <>
      {!odds.exact && (
        <Text size="xs" c="dimmed">
          Estimated from {counted(odds.samples ?? 0, 'sample')}, with 95% intervals.
        </Text>
      )}
      {measures.length + bystanders.length === 0 && (
        <Text size="sm" c="dimmed">
          {odds.exact
            ? 'It changes nobody’s health at once.'
            : 'It changed nobody’s health at once in any sample.'}
        </Text>
      )}
      {only && (
        <div>
          <Text size="xs" fw={600} mb={2}>
            {whoIs(only.targetId)}
          </Text>
          <Figures
            of={measures.map((measure) => [HEADINGS[measure], <Measured of={only} measure={measure} />])}
          />
          {only.expectedDamage > 0 && <Distribution unit="damage" chances={only.damage} />}
          {only.healing && <Distribution unit="healing" chances={only.healing} />}
        </div>
      )}
      {!only && measures.length > 0 && (
        <Table fz="xs" horizontalSpacing={4} verticalSpacing={2}>
          <Table.Thead>
            <Table.Tr>
              <Table.Th>Target</Table.Th>
              {measures.map((measure) => (
                <Table.Th key={measure} ta="right">
                  {HEADINGS[measure]}
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {aimedAt.map((target) => (
              <Table.Tr key={target.targetId}>
                <Table.Th scope="row" fw={400}>
                  {whoIs(target.targetId)}
                </Table.Th>
                {measures.map((measure) => (
                  <Table.Td key={measure} ta="right" className="figure">
                    <Measured of={target} measure={measure} />
                  </Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
      {bystanders.map((target) => (
        <div key={target.targetId}>
          <Text size="xs" c="var(--harm)">
            {nameOfCombatant(state, target.targetId)} may be hurt as a result
          </Text>
          <Figures
            of={[
              ['Mean damage', <Measured of={target} measure="expectedDamage" />],
              ['To be defeated', <Measured of={target} measure="defeatChance" />],
            ]}
          />
        </div>
      ))}
    </>
  );
}

/** Those that say something of at least one target. */
function measuresOf(targets: readonly TargetOdds[]): Measure[] {
  const harms = targets.some(({ expectedDamage, hitChance }) => expectedDamage > 0 || hitChance < 1);
  const heals = targets.some(({ healing }) => healing);
  return [
    ...(harms ? (['hitChance', 'expectedDamage', 'defeatChance'] as const) : []),
    ...(heals ? (['expectedHealing'] as const) : []),
  ];
}

function Measured({ of, measure }: Readonly<{ of: TargetOdds; measure: Measure }>): ReactNode {
  const show = (value = 0): string => (measure.endsWith('Chance') ? percent(value) : figure(value, 1));
  const interval: Estimate | undefined = of.intervals?.[measure];
  return (
    <>
      {show(of[measure])}
      {interval && (
        <Text span display="block" size="xs" c="dimmed">
          {show(interval.low)} to {show(interval.high)}
        </Text>
      )}
    </>
  );
}
