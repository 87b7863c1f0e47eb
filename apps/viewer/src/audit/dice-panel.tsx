import { Group, SimpleGrid, Text, ThemeIcon } from '@mantine/core';
import type { DiceReport, DieReport, DiceJudgement } from '@skald/client';
import { IconAlertTriangle, IconCheck, IconExclamationMark, IconQuestionMark } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Card } from '../shell/card';
import { counted, figure } from '../shell/wording';
import { FacesChart } from './faces-chart';
import { ReportFrame } from './report-frame';

const LOOKS = {
  ordinary: { Icon: IconCheck, color: 'green' },
  unusual: { Icon: IconExclamationMark, color: 'yellow' },
  suspicious: { Icon: IconAlertTriangle, color: 'red' },
  none: { Icon: IconQuestionMark, color: 'gray' },
};

function basisOf({ battles, dice }: DiceReport): string | undefined {
  const rolls = dice.reduce((sum, { count }) => sum + count, 0);
  return battles === 0 ? undefined : `${counted(rolls, 'roll')} in ${counted(battles, 'battle')}`;
}

export function DicePanel(): ReactNode {
  return (
    <ReportFrame
      name="dice"
      ask={(skald, filter, signal) => skald.diceReport(filter, { signal })}
      basisOf={basisOf}
    >
      {(report) => (
        <>
          <Card title="All the dice">
            <Verdict {...report} />
            <Text size="xs" c="dimmed">
              Of fair dice, one report in 20 is unusual and one in 1,000 is suspicious. Below, each bar is how
              often a face came up, and the box around its end is where a fair die’s would end at least 19
              times in 20. So a bar outside its box proves nothing: the verdicts allow for that.
            </Text>
          </Card>
          <SimpleGrid cols={{ base: 1, sm: 2 }}>
            {report.dice.map((die) => (
              <Die key={die.sides} die={die} />
            ))}
          </SimpleGrid>
        </>
      )}
    </ReportFrame>
  );
}

function Die({ die }: { readonly die: DieReport }): ReactNode {
  const { sides, count, mean, expected } = die;
  return (
    <Card title={`${sides} sides`}>
      <Verdict {...die} />
      <Text size="xs" c="dimmed">
        {counted(count, 'roll')}, with a mean of {figure(mean, 2)}. A fair d{sides}’s is {figure(expected, 1)}
        .
      </Text>
      <FacesChart die={die} />
    </Card>
  );
}

function Verdict({ verdict, summary }: DiceJudgement): ReactNode {
  const { Icon, color } = LOOKS[verdict ?? 'none'];
  return (
    <Group gap="xs" wrap="nowrap">
      <ThemeIcon variant="light" color={color} aria-hidden>
        <Icon size={16} />
      </ThemeIcon>
      <Text size="sm">{summary}</Text>
    </Group>
  );
}
