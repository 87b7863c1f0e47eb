import type { Encounter } from '@skald/client';
import { recall, remember } from '../shell/tab-storage';

/** What a simulation was of. The server's report does not say, and it takes this to play one of its runs again. */
export interface Trial {
  readonly title: string;
  readonly encounter: Encounter;
}

export function keepTrial(simulationId: string, trial: Trial): void {
  remember(`trial:${simulationId}`, JSON.stringify(trial));
}

export function trialOf(simulationId: string): Trial | undefined {
  const kept = recall(`trial:${simulationId}`);
  return kept === undefined ? undefined : (JSON.parse(kept) as Trial);
}
