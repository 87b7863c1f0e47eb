import type { Game, RulesetTypes } from '../rules';
import { reportOf } from '../simulation/report';
import type { SimulationReport } from '../simulation/report';
import { tallyRuns } from '../simulation/tally';
import { prepareEncounter } from './encounter';
import type { Encounter } from './encounter';
import { randomHex } from './local-battle';

export interface SimulationOptions<T extends RulesetTypes = RulesetTypes> extends Encounter<T> {
  readonly runs: number;
  /** The same seed gives the same report, here and from `skald simulate`. Random by default. */
  readonly seed?: string;
}

/** Lets the bots play an encounter many times, on this thread. */
export function simulate<T extends RulesetTypes>(
  game: Game<T>,
  options: SimulationOptions<T>,
): SimulationReport {
  const { runs, seed = randomHex() } = options;
  if (!Number.isInteger(runs) || runs < 1) {
    throw new RangeError(`runs must be a whole number from 1, not ${runs}`);
  }
  const { ruleset, content, setup } = prepareEncounter(game, options);
  const plan = { ruleset, content, start: { setup }, seed };
  return reportOf(plan, tallyRuns(plan, 1, runs));
}
