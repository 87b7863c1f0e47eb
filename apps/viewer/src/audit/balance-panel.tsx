import { SimpleGrid, Stack, Text, Title } from '@mantine/core';
import type { BalanceGroup, BalanceReport, Estimate } from '@skald/client';
import type { ReactNode } from 'react';
import { Bars } from '../charts/bars';
import { Card } from '../shell/card';
import { counted, figure, percent, shortId, spelledOut } from '../shell/wording';
import { rowsOf } from './balance-rows';
import type { Labelled } from './balance-rows';
import { FigureTable } from './figure-table';
import { ReportFrame } from './report-frame';
import { useSubjectNames } from './use-subject-names';

const MAX_DAMAGE_BARS = 12;

type Rows<List extends 'fighters' | 'uses' | 'loot'> = readonly Labelled<BalanceGroup[List][number]>[];

function basisOf({ battles, groups }: BalanceReport): string | undefined {
  return groups.length === 0 ? undefined : `${counted(battles, 'ended battle')}. Every interval is at 95%.`;
}

export function BalancePanel(): ReactNode {
  return (
    <ReportFrame
      name="balance"
      ask={(skald, filter, signal) => skald.balanceReport(filter, { signal })}
      basisOf={basisOf}
    >
      {({ groups }) => (
        <>
          {[...new Set(groups.map(({ ruleset }) => ruleset))].map((ruleset) => (
            <OfRuleset
              key={ruleset}
              ruleset={ruleset}
              groups={groups.filter((group) => group.ruleset === ruleset)}
            />
          ))}
          <Text size="xs" c="dimmed">
            A win rate also reflects who picks a fighter, and against what. A mirror match is one win and one
            loss. To change one thing at a time, simulate.
          </Text>
        </>
      )}
    </ReportFrame>
  );
}

/** One battle has no spread to make an interval of. */
function roundsText({ value, low, high }: Estimate, battles: number): string {
  return battles > 1 ? `${figure(value, 1)} (${figure(low, 1)} to ${figure(high, 1)})` : figure(value, 1);
}

function summaryOf({ contentHash, battles, draws, aborted, rounds }: BalanceGroup): string {
  return [
    `${contentHash === undefined ? '' : `Content ${shortId(contentHash)}: `}${counted(battles, 'battle')}, with ${counted(draws, 'draw')}.`,
    rounds && `Rounds on average: ${roundsText(rounds, battles)}.`,
    aborted > 0 && `Aborted and left out: ${figure(aborted)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function OfRuleset({
  ruleset,
  groups,
}: Readonly<{ ruleset: string; groups: readonly BalanceGroup[] }>): ReactNode {
  const nameOf = useSubjectNames(ruleset);
  const fighters = rowsOf(
    groups,
    (group) => group.fighters,
    ({ winRate }) => winRate.value,
    nameOf,
  );
  const uses = rowsOf(
    groups,
    (group) => group.uses,
    ({ damage }) => damage,
    nameOf,
  );
  const loot = rowsOf(
    groups,
    (group) => group.loot,
    ({ expected }) => expected,
    nameOf,
  );
  return (
    <Stack component="section" aria-label={spelledOut(ruleset)}>
      <Title order={2} size="h4">
        {spelledOut(ruleset)}
      </Title>
      {groups.map((group) => (
        <Text key={group.contentHash ?? ''} size="sm" title={group.contentHash}>
          {summaryOf(group)}
        </Text>
      ))}
      <SimpleGrid cols={{ base: 1, sm: 2, lg: 3 }}>
        {[...new Set(fighters.map(({ kind }) => kind))].sort().map((kind) => (
          <WinRates key={kind} kind={kind} rows={fighters.filter((row) => row.kind === kind)} />
        ))}
      </SimpleGrid>
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        {uses.length > 0 && <Uses rows={uses} />}
        {loot.length > 0 && <Loot rows={loot} />}
      </SimpleGrid>
    </Stack>
  );
}

function WinRates({ kind, rows }: Readonly<{ kind: string; rows: Rows<'fighters'> }>): ReactNode {
  const title = `Win rate by ${kind}`;
  return (
    <Card title={title}>
      <Bars
        label={title}
        full={1}
        bars={rows.map(({ label, winRate, teams }) => ({
          label,
          value: winRate,
          text: `${percent(winRate.value)} of ${figure(teams)}`,
        }))}
      />
      <FigureTable
        label={`${title}, in figures`}
        isFolded
        columns={[spelledOut(kind), 'Teams', 'Wins', 'Win rate', 'Rounds']}
        rows={rows.map(({ label, battles, teams, wins, winRate, rounds }) => [
          label,
          figure(teams),
          figure(wins),
          `${percent(winRate.value)} (${percent(winRate.low)} to ${percent(winRate.high)})`,
          roundsText(rounds, battles),
        ])}
      />
    </Card>
  );
}

function Uses({ rows }: { readonly rows: Rows<'uses'> }): ReactNode {
  const harmful = rows.filter(({ damage }) => damage > 0);
  return (
    <Card title="Damage and uses">
      {harmful.length > 0 && (
        <Bars
          label="The most damage"
          bars={harmful.slice(0, MAX_DAMAGE_BARS).map(({ label, kind, damage }) => ({
            label: `${label} (${kind})`,
            value: damage,
            text: figure(damage),
          }))}
        />
      )}
      <FigureTable
        label="All that was used"
        isFolded={harmful.length > 0}
        columns={['Used', 'Battles', 'Uses', 'Damage']}
        rows={rows.map(({ label, kind, battles, uses, damage }) => [
          `${label} (${kind})`,
          ...[battles, uses, damage].map((count) => figure(count)),
        ])}
      />
    </Card>
  );
}

function Loot({ rows }: { readonly rows: Rows<'loot'> }): ReactNode {
  return (
    <Card title="Loot">
      <FigureTable
        label="What was dropped"
        columns={['Loot', 'Dropped', 'Expected']}
        rows={rows.map(({ label, dropped, expected }) => [label, figure(dropped), figure(expected, 1)])}
      />
    </Card>
  );
}
