import { SimpleGrid, Stack, Text } from '@mantine/core';
import type { MatchupCell } from '@skald/client';
import type { ReactNode } from 'react';
import { Bars } from '../charts/bars';
import { binsOf, chancesIn } from '../charts/bins';
import { Figures } from '../games/sheet-parts';
import { figure, percent } from '../shell/wording';

const MAX_BARS = 16;

interface Props {
  readonly title: string;
  readonly losses: MatchupCell['shooting'] | MatchupCell['charge']['attacker'];
}

/** What one unit of a pair loses. */
export function Losses({ title, losses }: Props): ReactNode {
  const morale: [string, string][] =
    'shakenChance' in losses
      ? [
          ['Shaken', percent(losses.shakenChance, 1)],
          ['Routed', percent(losses.routChance, 1)],
        ]
      : [];
  return (
    <Stack component="section" aria-label={title} gap="xs">
      <h3 className="eyebrow">{title}</h3>
      <Figures
        of={[
          ['Points', figure(losses.pointsRemoved, 1)],
          ['Destroyed', percent(losses.destroyChance, 1)],
          ...morale,
        ]}
      />
      <SimpleGrid cols={2}>
        <Chances label="Wounds" of={losses.wounds} />
        <Chances label="Models" of={losses.kills} />
      </SimpleGrid>
    </Stack>
  );
}

/** Each chance is written out, since a finger cannot hover over a bar. */
function Chances({
  label,
  of,
}: Readonly<{ label: string; of: MatchupCell['shooting']['wounds'] }>): ReactNode {
  const bins = binsOf(chancesIn(of.distribution), MAX_BARS);
  return (
    <Stack gap={6}>
      <Text size="sm">
        {label}{' '}
        <Text span inherit c="dimmed" className="figure">
          mean {figure(of.mean, 2)}
        </Text>
      </Text>
      <Bars
        label={label}
        bars={bins.map(({ from, to, probability }) => ({
          label: from === to ? String(from) : `${from}–${to}`,
          value: probability,
          text: percent(probability, 1),
        }))}
      />
    </Stack>
  );
}
