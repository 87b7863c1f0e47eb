import { Anchor, Stack, Text, Title } from '@mantine/core';
import type { Scenario, Simulation } from '@skald/client';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { counted, shortId } from '../shell/wording';
import { Caveats } from './caveats';
import { addressOfComparison } from './contents/comparison-address';
import { useSimulatedSetup } from './queries';
import { Report } from './report';
import { SimulationProgress } from './simulation-progress';
import { simulationTitle } from './simulation-title';
import { formChanges, Stale, useOutdated } from './staleness';
import type { TrialForm } from './use-trial';

interface Props {
  readonly simulation: Simulation;
  readonly scenarios: readonly Scenario[];
  readonly form: TrialForm;
}

export function SimulationView({ simulation, scenarios, form }: Props): ReactNode {
  const { runs, seed, subject, report } = simulation;
  const title = simulationTitle(simulation, scenarios);
  const played = subject ?? report;
  const outdated = useOutdated(played);
  const setup = useSimulatedSetup(simulation).data?.setup;
  const scenario = scenarios.find(({ id }) => id === subject?.scenario);
  const isRewritten = setup && scenario && JSON.stringify(setup) !== JSON.stringify(scenario.setup);
  const comparison = addressOfComparison(simulation);
  const facts = [
    counted(runs, 'run'),
    `seed ${seed}`,
    subject?.rulebook,
    played && `content ${shortId(played.contentHash)}`,
  ];

  return (
    <Stack>
      <div>
        <Title order={2} size="h3">
          {title}
        </Title>
        <Text size="sm" c="dimmed">
          {facts.filter(Boolean).join(' · ')}
          {subject?.position && (
            <>
              {' · '}
              <Anchor
                inherit
                component={Link}
                to={`/battles/${subject.position.battleId}?version=${subject.position.version}`}
              >
                from event {subject.position.version} of a battle
              </Anchor>
            </>
          )}
          {comparison && (
            <>
              {' · '}
              <Anchor inherit component={Link} to={comparison}>
                the comparison that it is part of
              </Anchor>
            </>
          )}
        </Text>
        {form.isForeign && (
          <Text size="sm" c="dimmed">
            It was started elsewhere, and the form does not show its set-up.
          </Text>
        )}
      </div>
      <Stale
        what="report"
        reasons={[
          ...formChanges(form.changes),
          ...outdated,
          ...(isRewritten ? ['The scenario has been rewritten since.'] : []),
        ]}
      />
      <SimulationProgress of={[simulation]} />
      <Caveats simulation={simulation} />
      {report && <Report report={report} simulation={simulation} title={title} />}
    </Stack>
  );
}
