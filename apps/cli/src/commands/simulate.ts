import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { compareReports, Refusal, suggestName } from '@skald/engine';
import type { SimulationPlan, SimulationReport } from '@skald/engine';
import { INSTALLED_RULESETS, MAX_RUNS, randomSimulationSeed, runSimulation } from '@skald/server';
import type { GameContent } from '@skald/server';
import type { Command } from 'commander';
import { z } from 'zod';
import { readJson } from '../files';
import { CONTENT_FLAG, contentFrom, JSON_FLAG, wholeNumber } from '../options';
import type { JsonOption } from '../options';
import { describeChanges, describeReport } from '../simulation-report';
import { Refused, say, sayJson, withProgress } from '../terminal';

interface Options extends JsonOption {
  readonly runs: number;
  readonly seed?: string;
  readonly workers: number;
  readonly content?: string;
  readonly compare?: string;
}

/** A scenario's file, or the body that would create a battle. */
const encounterSchema = z.object({
  ruleset: z.string(),
  setup: z.looseObject({}),
  // Passing over it would simulate other content than the file asks for.
  contentHash: z
    .never('names content in a store, which this command does not open; use --content')
    .optional(),
});

export function addSimulate(skald: Command): void {
  skald
    .command('simulate')
    .description('let the bots play an encounter many times, with no server')
    .argument('<encounter>', "a scenario's id, or a file with {ruleset, setup}")
    .option('--runs <n>', 'how many times', wholeNumber(1, MAX_RUNS), 1000)
    .option('--seed <text>', 'the same seed gives the same report')
    .option('--workers <n>', 'worker threads', wholeNumber(1, 256), availableParallelism())
    .option('--compare <folder>', 'run it again with this content, and show what changes')
    .option(...CONTENT_FLAG)
    .option(...JSON_FLAG)
    .action(simulate);
}

async function simulate(encounter: string, options: Options): Promise<void> {
  const { runs, workers, compare, json, seed = randomSimulationSeed() } = options;
  const run = (plan: SimulationPlan): Promise<SimulationReport> =>
    withProgress('runs', runs, (onProgress) => runSimulation(plan, runs, workers, { onProgress }));
  // Both are planned before either runs, so that a mistake in the second does not wait for the first.
  const plan = planOf(encounter, contentFrom(options), seed);
  const changed = compare === undefined ? undefined : planOf(encounter, contentFrom(options, compare), seed);

  const before = await run(plan);
  if (changed) {
    const after = await run(changed);
    const changes = compareReports(before, after);
    if (json) sayJson({ before, after, changes });
    else say(describeChanges(changes, before));
  } else if (json) sayJson(before);
  else say(describeReport(before));
}

function planOf(encounter: string, { scenarios, contents }: GameContent, seed: string): SimulationPlan {
  const scenario = scenarios.find(({ id }) => id === encounter.toLowerCase());
  if (!scenario && !existsSync(encounter)) {
    throw new Refused(
      `there is no scenario or file "${encounter}"${suggestName(
        encounter,
        scenarios.map(({ id }) => id),
      )}`,
    );
  }
  const written = scenario ?? readJson(encounter, encounterSchema);
  const ruleset = INSTALLED_RULESETS.newest(written.ruleset);
  const content = contents.get(written.ruleset);
  if (!ruleset || !content) {
    throw new Refused(
      `${encounter}: there is no ruleset "${written.ruleset}"${suggestName(written.ruleset, contents.keys())}`,
    );
  }
  const request = scenario
    ? ruleset.schemas.setupRequest.parse(scenario.setup)
    : readJson(encounter, z.object({ setup: ruleset.schemas.setupRequest })).setup;
  const setup = ruleset.prepare(request, content.compiled);
  if (setup instanceof Refusal) throw new Refused(`${encounter}: ${setup.detail}`);
  return { ruleset, content, start: { setup }, seed };
}
