import { existsSync } from 'node:fs';
import {
  checkShape,
  compareReports,
  contentUnder,
  Refusal,
  suggestName,
  summariseProblems,
} from '@skald/engine';
import type { SimulationPlan, SimulationReport } from '@skald/engine';
import { MAX_RUNS } from '@skald/server/about';
import { randomSimulationSeed, runSimulation, suggestScenario } from '@skald/server/offline';
import type { GameContent, LoadedRulesets } from '@skald/server/offline';
import { z } from 'zod';
import { contentFrom, contentIn } from '../content';
import { JsonFile } from '../files';
import { DEFAULT_RUNS } from '../flags';
import type { ContentOption, JsonOption, RulebookOption, RulesVersionOption } from '../flags';
import { rulesetsFrom } from '../rulesets';
import { describeChanges, describeReport } from '../simulation-report';
import { complain, Refused, say, sayJson, withProgress } from '../terminal';

interface Options extends JsonOption, ContentOption, RulebookOption, RulesVersionOption {
  readonly runs?: number;
  readonly seed?: string;
  readonly workers: number;
  readonly compare?: string;
}

const ignored = z.unknown().optional();

/** A scenario's file, or the body that would create a battle or start a simulation. */
const requestSchema = z.strictObject({
  scenario: z.string().optional(),
  ruleset: z.string().optional(),
  rulebook: z.string().optional(),
  rulesVersion: z.int().min(1).optional(),
  setup: z.looseObject({}).optional(),
  runs: z.int().min(1).max(MAX_RUNS).optional(),
  seed: z.string().min(1).optional(),
  // Passing over it would simulate other content than the file asks for.
  contentHash: z
    .never('names content in a store, which this command does not open; use --content or --rulebook')
    .optional(),
  $schema: ignored,
  id: ignored,
  name: ignored,
  description: ignored,
  metadata: ignored,
  turnTimeoutSeconds: ignored,
  lootTimeoutSeconds: ignored,
});

export async function run(encounter: string, options: Options): Promise<void> {
  const rulesets = await rulesetsFrom(options);
  const game = contentFrom(rulesets, options);
  const isFile = !game.scenarios.some(({ id }) => id === encounter.toLowerCase()) && existsSync(encounter);
  const file = isFile ? new JsonFile(encounter) : undefined;
  const request = file?.as(requestSchema) ?? {};
  const { workers, compare, json } = options;
  const runs = options.runs ?? request.runs ?? DEFAULT_RUNS;
  const seed = options.seed ?? request.seed ?? randomSimulationSeed();
  if (request.scenario !== undefined && request.setup) {
    throw new Refused(`${encounter}: give scenario or setup, not both`);
  }
  const source = request.scenario ?? file ?? encounter;
  const scenario = typeof source === 'string' ? scenarioIn(game.scenarios, source, encounter) : undefined;
  const rulebook = options.rulebook ?? request.rulebook ?? scenario?.rulebook;
  const planWith = (content: GameContent): SimulationPlan => ({
    ...startOf(
      encounter,
      source,
      // A folder to compare with may have left the scenario out.
      { ...content, scenarios: [...content.scenarios, ...game.scenarios], rulesets },
      { rulebook, rulesVersion: options.rulesVersion ?? request.rulesVersion },
    ),
    seed,
  });
  const simulate = (plan: SimulationPlan): Promise<SimulationReport> =>
    withProgress('runs', runs, (onProgress) =>
      runSimulation(plan, runs, { count: workers, rulesets }, { onProgress }),
    );
  // Both are planned before either runs, so that a mistake in the second does not wait for the first.
  const plan = planWith(game);
  const changed =
    compare === undefined ? undefined : planWith(contentFrom(rulesets, options, { path: compare, rulebook }));
  if (changed?.content.hash === plan.content.hash) {
    complain(
      `${String(compare)} changes nothing in the content of ${plan.ruleset.id}, so both sides are the same`,
    );
  }

  const before = await simulate(plan);
  if (changed) {
    const after = await simulate(changed);
    const changes = compareReports(before, after);
    if (json) sayJson({ before, after, changes });
    else say(describeChanges(changes, before));
  } else if (json) sayJson(before);
  else say(describeReport(before));
}

/** `source` is a scenario's id, or the file that holds a set-up. */
function startOf(
  encounter: string,
  source: string | JsonFile,
  game: GameContent & { rulesets: LoadedRulesets },
  { rulebook, rulesVersion }: RulebookOption & RulesVersionOption,
): Omit<SimulationPlan, 'seed'> {
  const { scenarios, contents, rulesets } = game;
  const written =
    source instanceof JsonFile
      ? source.as(z.object({ ruleset: z.string(), setup: z.unknown().optional() }))
      : scenarioIn(scenarios, source, encounter);
  const newest = rulesets.newest(written.ruleset);
  if (!newest) {
    throw new Refused(
      `${encounter}: there is no ruleset "${written.ruleset}"${suggestName(written.ruleset, contents.keys())}; load it with --ruleset`,
    );
  }
  const ruleset = rulesets.chosen(newest, rulesVersion);
  if (ruleset instanceof Refusal) throw new Refused(`${encounter}: the rules version ${ruleset.detail}`);
  const content = contentUnder(ruleset, contentIn(game, ruleset.id, rulebook));
  if (content instanceof Refusal) throw new Refused(`${encounter}: ${content.detail}`);
  const { setupRequest } = ruleset.schemas;
  // A file's own mistakes are told with their lines.
  if (source instanceof JsonFile) source.as(z.object({ setup: setupRequest }));
  const request = checkShape(setupRequest, written.setup);
  if (!request.ok) {
    throw new Refused(
      `${encounter}: its set-up does not fit rules version ${ruleset.rulesVersion}: ${summariseProblems(request.problems)}`,
    );
  }
  const setup = ruleset.prepare(request.value, content.compiled);
  if (setup instanceof Refusal) throw new Refused(`${encounter}: ${setup.detail}`);
  return { ruleset, content, start: { setup } };
}

function scenarioIn(
  scenarios: GameContent['scenarios'],
  name: string,
  encounter: string,
): GameContent['scenarios'][number] {
  const scenario = scenarios.find(({ id }) => id === name.toLowerCase());
  if (scenario) return scenario;
  throw new Refused(
    `there is no scenario ${name === encounter ? 'or file ' : ''}"${name}"${suggestScenario(name, scenarios)}`,
  );
}
