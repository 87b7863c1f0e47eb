import type { Scenario, SimulationSummary } from '@skald/client';
import { battleTitle } from '../shell/wording';

export function simulationTitle(
  { subject, report }: SimulationSummary,
  scenarios: readonly Scenario[],
): string {
  const scenario = scenarios.find(({ id }) => id === subject?.scenario);
  const teams = subject?.teams ?? report?.teams.map(({ teamId }) => teamId) ?? ['A simulation'];
  return subject?.metadata.title ?? scenario?.name ?? battleTitle({}, teams);
}
