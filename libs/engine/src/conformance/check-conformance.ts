import { prepareEncounter } from '../local/encounter';
import type { Encounter } from '../local/encounter';
import { install } from '../replay/rulesets';
import type { Game, RulesetTypes } from '../rules';
import { playRandomFight } from './random-fight';

export interface ConformanceOptions<T extends RulesetTypes = RulesetTypes> extends Encounter<T> {
  /** How many to play of each encounter. 10 by default. */
  readonly fights?: number;
  /** Another seed plays other fights. */
  readonly seed?: string;
  /** Each fight must end within this many commands. 5,000 by default. */
  readonly maxCommands?: number;
}

/**
 * Plays seeded fights, partly at random, and throws at the first thing that a ruleset must never do. Unless it is given
 * an encounter and a version, it plays every scenario under every version.
 */
export function checkConformance<T extends RulesetTypes>(
  game: Game<T>,
  options: ConformanceOptions<T> = {},
): void {
  const { fights = 10, seed = 'conformance', maxCommands } = options;
  if (!Number.isInteger(fights) || fights < 1) {
    throw new RangeError(`fights must be a whole number from 1, not ${fights}`);
  }
  const whole = install(game);
  const versions = whole.versions.filter(
    (one) => one.rulesVersion === (options.rulesVersion ?? one.rulesVersion),
  );
  if (versions.length === 0) {
    throw new RangeError(`${whole.newest.id} has no rulesVersion ${options.rulesVersion}`);
  }

  for (const version of versions) {
    // With its own content and scenarios, since a later version's may have fields that it does not know.
    const alone = version === whole.newest ? game : { ...game, versions: [version] };
    const { scenarios } = install(alone);
    const isNamed = options.scenario !== undefined || options.setup !== undefined || scenarios.length === 0;
    for (const scenario of isNamed ? [options.scenario] : scenarios.map(({ id }) => id)) {
      const { ruleset, content, request } = prepareEncounter(alone, { ...options, scenario });
      for (let fight = 1; fight <= fights; fight++) {
        try {
          playRandomFight({ ruleset, content, setup: request, seed: `${seed}/${fight}`, maxCommands });
        } catch (cause) {
          const where = `fight ${fight} of ${scenario ?? 'the set-up'}, rules version ${ruleset.rulesVersion}`;
          throw new Error(`${ruleset.id} does not conform, in ${where}: ${(cause as Error).message}`, {
            cause,
          });
        }
      }
    }
  }
}
