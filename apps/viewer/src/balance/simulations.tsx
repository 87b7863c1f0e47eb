import { Grid, Text } from '@mantine/core';
import type { Scenario } from '@skald/client';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { Empty } from '../shell/notices';
import { SimulationView } from './simulation-view';
import { trialOf } from './trial';
import { TrialForm } from './trial-form';

export function Simulations({ scenarios }: { readonly scenarios: readonly Scenario[] }): ReactNode {
  const [params, setParams] = useSearchParams();
  const id = params.get('simulation');
  return (
    <>
      <Text c="dimmed" my="md">
        Let the bots play a fight many times, and see who wins and why.
      </Text>
      <Grid gutter="md">
        <Grid.Col span={{ base: 12, md: 4 }}>
          <TrialForm
            scenarios={scenarios}
            earlier={id ? trialOf(id) : undefined}
            onStarted={(simulation) => setParams({ simulation })}
          />
        </Grid.Col>
        <Grid.Col span={{ base: 12, md: 8 }}>
          {id ? (
            <SimulationView key={id} id={id} />
          ) : (
            <div className="panel">
              <Empty title="No simulation yet">
                Pick a scenario or paste two army lists. The win rates, the length of the fight and each
                fighter’s part in it will show here.
              </Empty>
            </div>
          )}
        </Grid.Col>
      </Grid>
    </>
  );
}
