import { Stack, Text } from '@mantine/core';
import type { Scenario } from '@skald/client';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useRef } from 'react';
import type { ReactNode } from 'react';
import { useAccess } from '../access/credentials';
import { useRuleset } from '../battles/use-rulesets';
import { useAddress } from '../shell/address';
import { Empty, Loading, Mishap } from '../shell/notices';
import classes from './balance.module.css';
import { prefetchSimulation, useSimulation } from './queries';
import { RulebookPicker } from './rulebook-picker';
import { SimulationForm } from './simulation-form';
import { SimulationList } from './simulation-list';
import { SimulationView } from './simulation-view';
import { STARTED, useTrial } from './use-trial';

export function Simulations({ scenarios }: { readonly scenarios: readonly Scenario[] }): ReactNode {
  const access = useAccess();
  const queries = useQueryClient();
  const [params, changeAddress] = useAddress();
  const id = params.get('simulation');
  const shown = useSimulation(id);
  const form = useTrial(scenarios, shown.data);
  const { trial } = form;
  const content = { rulebook: trial.rulebook || undefined };
  const takesArmies = useRuleset('wargame') !== undefined;
  const result = useRef<HTMLDivElement>(null);

  const starting = useMutation({
    mutationFn: async () => {
      const { title, encounter } = await form.fight(content);
      const started = await access.skald.simulate({
        ...encounter,
        ...content,
        runs: Number(trial.runs),
        seed: trial.seed || undefined,
        metadata: { title },
      });
      await prefetchSimulation(queries, access, started.id);
      return started.id;
    },
  });

  /** On a phone the result is between the form and the list, and on any screen a long list ends below it. */
  function showResult(): void {
    const { top = 0 } = result.current?.getBoundingClientRect() ?? {};
    if (top < 0 || top > innerHeight / 2) result.current?.scrollIntoView();
  }

  function onStarted(simulation: string): void {
    changeAddress({ ...STARTED, seed: trial.seed, simulation });
    form.settle();
    showResult();
  }

  return (
    <>
      <Text c="dimmed" my="md">
        Let the bots play a fight many times, and see who wins and why.
      </Text>
      <div className={classes.columns}>
        <SimulationForm
          {...{ form, scenarios, takesArmies, content, starting }}
          label="Run the simulation"
          failure="The simulation did not start"
          onStart={() => starting.mutate(undefined, { onSuccess: onStarted })}
        >
          <RulebookPicker
            ruleset={form.ruleset}
            rulebook={trial.rulebook}
            onChange={(rulebook) => form.choose({ rulebook })}
          />
        </SimulationForm>
        <Stack ref={result} className={classes.result}>
          {shown.isLoading && <Loading what="the simulation" />}
          <Mishap title="The simulation did not load" error={shown.error} onRetry={shown.refetch} />
          {shown.data && <SimulationView key={id} simulation={shown.data} {...{ scenarios, form }} />}
          {!id && (
            <div className="panel">
              <Empty title="No simulation is open">
                Pick a scenario or paste two army lists. The win rates, the length of the fight and each
                fighter’s part in it will show here.
              </Empty>
            </div>
          )}
        </Stack>
        <SimulationList scenarios={scenarios} shown={shown.data} onOpen={showResult} />
      </div>
    </>
  );
}
