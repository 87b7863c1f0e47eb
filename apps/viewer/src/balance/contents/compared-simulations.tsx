import { Anchor, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import type { Scenario, Simulation } from '@skald/client';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useAccess } from '../../access/credentials';
import { useAddress } from '../../shell/address';
import { Card } from '../../shell/card';
import { Empty, Loading, Mishap } from '../../shell/notices';
import { capitalised, counted, shortId } from '../../shell/wording';
import classes from '../balance.module.css';
import { Caveats } from '../caveats';
import { prefetchSimulation, useSimulation } from '../queries';
import { WinRates } from '../report';
import { SimulationForm } from '../simulation-form';
import { SimulationProgress } from '../simulation-progress';
import { formChanges, Stale } from '../staleness';
import { STARTED, useTrial } from '../use-trial';
import { pairedWith } from './comparison-address';
import { MeasureChanges } from './measure-changes';
import { SIDES } from './use-content-side';
import type { Hashes, Side } from './use-content-side';

interface Props {
  readonly ruleset: string;
  /** That ruleset's. */
  readonly scenarios: readonly Scenario[];
  readonly hashes: Hashes;
}

export function ComparedSimulations({ ruleset, scenarios, hashes }: Props): ReactNode {
  const access = useAccess();
  const queries = useQueryClient();
  const [params, changeAddress] = useAddress();
  const before = useSimulation(params.get('beforeSimulation'));
  const after = useSimulation(params.get('afterSimulation'));
  const form = useTrial(scenarios, after.data);
  const content = { contentHash: hashes.after };
  const failed = [before, after].find(({ isError }) => isError);
  const isLoading = before.isLoading || after.isLoading;

  const starting = useMutation({
    mutationFn: async (): Promise<Record<Side, string>> => {
      const { title, encounter } = await form.fight(content);
      const request = { ...encounter, runs: Number(form.trial.runs) };
      const first = await access.skald.simulate({
        ...request,
        contentHash: hashes.before,
        seed: form.trial.seed || undefined,
        metadata: { title: `${title}, before` },
      });
      try {
        const second = await access.skald.simulate({
          ...request,
          contentHash: hashes.after,
          seed: (await first.get()).seed,
          metadata: { title: `${title}, after`, ...pairedWith(first.id, hashes.before) },
        });
        await Promise.all([first, second].map(({ id }) => prefetchSimulation(queries, access, id)));
        return { before: first.id, after: second.id };
      } catch (error) {
        // Alone it is of no use, and would hold up the queue. If it cannot be cancelled, the list has it.
        await first.cancel().catch(() => undefined);
        throw error;
      }
    },
  });

  function onStarted(ids: Record<Side, string>): void {
    changeAddress({ ...STARTED, beforeSimulation: ids.before, afterSimulation: ids.after });
    form.settle();
  }

  return (
    <div className={classes.columns}>
      <SimulationForm
        {...{ form, scenarios, content, starting }}
        takesArmies={ruleset === 'wargame'}
        label="Simulate both"
        failure="The simulations did not start"
        onStart={() => starting.mutate(undefined, { onSuccess: onStarted })}
      />
      <Stack className={classes.result}>
        {isLoading && <Loading what="the simulations" />}
        <Mishap title="A simulation did not load" error={failed?.error} onRetry={failed?.refetch} />
        {before.data && after.data ? (
          <Comparison
            pair={{ before: before.data, after: after.data }}
            hashes={hashes}
            changes={form.changes}
          />
        ) : (
          !isLoading &&
          !failed && (
            <div className="panel">
              <Empty title="Not simulated yet">
                The bots play the same seeds under each content. What changes, and by how much, will show
                here.
              </Empty>
            </div>
          )
        )}
      </Stack>
    </div>
  );
}

interface ComparisonProps {
  readonly pair: Readonly<Record<Side, Simulation>>;
  readonly hashes: Hashes;
  readonly changes: readonly string[];
}

function Comparison({ pair, hashes, changes }: ComparisonProps): ReactNode {
  const { before, after } = pair;
  const replaced = SIDES.flatMap((side) => {
    const hash = pair[side].subject?.contentHash ?? hashes[side];
    return hash === hashes[side]
      ? []
      : `Its content ${side} was ${shortId(hash)}, and another is chosen now.`;
  });
  return (
    <>
      <div>
        <Title order={3} size="h5">
          {after.subject?.metadata.title?.replace(/, after$/, '')}
        </Title>
        <Text size="sm" c="dimmed">
          {counted(after.runs, 'run')} of each · seed {after.seed}
        </Text>
      </div>
      <Stale what="comparison" reasons={[...formChanges(changes), ...replaced]} />
      <SimulationProgress of={[before, after]} />
      <Caveats simulation={after} />
      {before.report && after.report && (
        <>
          <SimpleGrid cols={{ base: 1, sm: 2 }}>
            {SIDES.map((side) => {
              const { simulationId, report } = pair[side];
              return (
                <Card key={side} title={capitalised(side)}>
                  {report && <WinRates label={`Who wins ${side}`} report={report} />}
                  <Anchor size="sm" component={Link} to={`?simulation=${simulationId}`}>
                    The report {side}, with runs to watch
                  </Anchor>
                </Card>
              );
            })}
          </SimpleGrid>
          <MeasureChanges before={before.report} after={after.report} />
        </>
      )}
    </>
  );
}
