import { Alert, Button, Group, Text } from '@mantine/core';
import type { BalanceFilter, ReportCoverage, SkaldClient } from '@skald/client';
import { IconDownload, IconRefresh } from '@tabler/icons-react';
import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useAccess } from '../access/credentials';
import { battleFilterIn, BattleFilters } from '../battles/battle-filters';
import { useRulesets } from '../battles/use-rulesets';
import { textsIn } from '../lists/address-filter';
import { ChoiceFilter, TextFilter } from '../lists/filter-fields';
import { MetadataHint } from '../lists/metadata';
import { Results } from '../lists/results';
import { useAddress } from '../shell/address';
import { download } from '../shell/download';
import { Empty, Mishap } from '../shell/notices';
import { counted } from '../shell/wording';

const FILTERS = ['practice', 'inherited', 'rulebook', 'contentHash'];
const BUTTON = { size: 'xs', variant: 'default' };

interface Props<Report> {
  readonly name: 'dice' | 'balance';
  readonly ask: (skald: SkaldClient, filter: BalanceFilter, signal: AbortSignal) => Promise<Report>;
  /** What the report is made of, in words. Undefined when that is nothing. */
  readonly basisOf: (report: Report) => string | undefined;
  readonly children: (report: Report) => ReactNode;
}

/** What the reports share: their filters, how complete they are, and their CSV. */
export function ReportFrame<Report extends ReportCoverage>({
  name,
  ask,
  basisOf,
  children,
}: Props<Report>): ReactNode {
  const { skald, token } = useAccess();
  const [params] = useAddress();
  const rulebooks = useRulesets().data?.flatMap((ruleset) => ruleset.rulebooks) ?? [];
  const names = name === 'balance' ? [...FILTERS, 'by'] : FILTERS;
  const ofBattles = battleFilterIn(params);
  const filter = { ...ofBattles, ...textsIn(params, names) };
  const query = useQuery({
    queryKey: ['report', name, token, filter],
    enabled: ofBattles !== undefined,
    queryFn: ({ signal }) => ask(skald, filter, signal),
    placeholderData: keepPreviousData,
  });
  const saving = useMutation({
    mutationFn: () => skald.reportCsv(name, filter),
    // Reading it as text took off its byte-order mark.
    onSuccess: (csv) =>
      download(
        `skald-${name}${query.data?.complete ? '' : '-incomplete'}.csv`,
        new Blob(['\ufeff', csv], { type: 'text/csv' }),
      ),
  });

  function show(report: Report): ReactNode {
    const basis = basisOf(report);
    return (
      <>
        <Group justify="space-between" gap="xs">
          <Text size="sm" c="dimmed">
            {basis}
          </Text>
          <Group gap={6}>
            <Button
              {...BUTTON}
              leftSection={<IconRefresh size={14} />}
              loading={query.isFetching}
              onClick={() => void query.refetch()}
            >
              Count again
            </Button>
            <Button
              {...BUTTON}
              leftSection={<IconDownload size={14} />}
              loading={saving.isPending}
              onClick={() => saving.mutate()}
            >
              CSV
            </Button>
          </Group>
        </Group>
        <Mishap title="The file was not made" error={saving.error} />
        {!report.complete && (
          <Alert color="yellow" p="sm" title="This report is incomplete">
            {report.uncounted > 0
              ? `It lacks the latest events of ${counted(report.uncounted, 'battle')}: still being played, waiting to be counted, or of a ruleset that no server has loaded.`
              : 'The server is still catching up with its store.'}
          </Alert>
        )}
        {basis === undefined ? (
          <Empty title="Nothing to count">
            No {name === 'balance' && 'ended '}battle passes the filters. Practice battles, forks and imports
            are left out unless you ask for them.
          </Empty>
        ) : (
          children(report)
        )}
      </>
    );
  }

  return (
    <>
      <BattleFilters names={names}>
        <ChoiceFilter
          name="practice"
          label="Practice"
          usual="Left out"
          choices={[['true', 'Only practice']]}
        />
        <ChoiceFilter
          name="inherited"
          label="Inherited events"
          usual="Left out"
          choices={[['true', 'Included']]}
        />
        <ChoiceFilter name="rulebook" label="Rulebook" choices={rulebooks.map(({ id }) => [id, id])} />
        <TextFilter name="contentHash" label="Content" placeholder="Its hash" />
        {name === 'balance' && (
          <ChoiceFilter name="by" label="Group by" usual="Ruleset" choices={[['contentHash', 'Content']]} />
        )}
      </BattleFilters>
      {ofBattles ? (
        <Results what="the report" query={query}>
          {show}
        </Results>
      ) : (
        <MetadataHint />
      )}
    </>
  );
}
