import {
  checkShape,
  contentIdSchema,
  formatPath,
  JsonSource,
  Refusal,
  sourceOf,
  suggestName,
} from '@skald/engine';
import type { ContentFile, ContentProblem, Path, PinnedContent, Rulesets } from '@skald/engine';
import { z } from 'zod';
import type { Rulebooks } from './rulebooks';

export const scenarioSchema = z
  .object({
    id: contentIdSchema,
    name: z.string().min(1).max(200),
    description: z.string().max(2000).default(''),
    ruleset: z.string(),
    rulebook: z
      .string()
      .toLowerCase()
      .optional()
      .describe('What it is played by, unless a request names other content'),
    setup: z.looseObject({}),
  })
  .meta({ id: 'Scenario' });
export type Scenario = z.infer<typeof scenarioSchema>;

const scenarioFileSchema = z.strictObject({ $schema: z.string().optional(), ...scenarioSchema.shape });

/** For editors, which can then complete the set-up of whichever ruleset a file names. */
export function scenarioFileSchemaFor({ current }: Rulesets): z.ZodType {
  return z.union(
    current.map(({ id, schemas }) =>
      scenarioFileSchema.extend({ ruleset: z.literal(id), setup: schemas.setupRequest }),
    ),
  );
}

/** What a scenario is checked against. */
interface Setting {
  readonly rulesets: Rulesets;
  readonly rulebooks: Rulebooks;
  /** Undefined if that content has errors. */
  readonly contentOf: (scenario: Scenario) => PinnedContent | undefined;
}

/** Reads a ready-made set-up, and checks that a battle could start from it. */
export function readScenario(
  file: ContentFile,
  { rulesets, rulebooks, contentOf }: Setting,
  problems: ContentProblem[],
): Scenario | undefined {
  const fail = (line: number, message: string, path: Path = []): void => {
    problems.push({ severity: 'error', file: file.path, line, path: formatPath(path), message });
  };
  const source = sourceOf(file);
  if (!(source instanceof JsonSource)) {
    fail(source.line, source.message);
    return undefined;
  }

  const failAt = (path: Path, message: string): void => fail(source.lineAt(path), message, path);
  const shape = checkShape(scenarioFileSchema, source.value());
  if (!shape.ok) {
    for (const { path, message } of shape.problems) failAt(path, message);
    return undefined;
  }
  const { $schema, ...scenario } = shape.value;
  const ruleset = rulesets.newest(scenario.ruleset);
  const request = ruleset && checkShape(ruleset.schemas.setupRequest, scenario.setup);
  const content = contentOf(scenario);
  if (!request) {
    failAt(['ruleset'], `must be one of ${rulesets.current.map(({ id }) => id).join(', ')}`);
  } else if (scenario.rulebook !== undefined && !rulebooks.find(ruleset.id, scenario.rulebook)) {
    const known = rulebooks.hintFor(ruleset.id);
    failAt(['rulebook'], `is "${scenario.rulebook}", but there is no such rulebook${known}`);
  } else if (!request.ok) {
    for (const { path, message } of request.problems) failAt(['setup', ...path], message);
  } else if (content) {
    const setup = ruleset.prepare(request.value, content.compiled);
    if (setup instanceof Refusal) failAt(['setup'], `is refused: ${setup.detail}`);
  }
  return scenario;
}

/** A hint to end a message with. A game's id is easily taken for that of its scenario. */
export function suggestScenario(name: string, scenarios: readonly Scenario[]): string {
  const ofGame = scenarios.filter(({ ruleset }) => ruleset === name.toLowerCase()).map(({ id }) => id);
  if (ofGame.length > 0) return `; that is a ruleset, whose scenarios are ${ofGame.join(', ')}`;
  const hint = suggestName(
    name,
    scenarios.map(({ id }) => id),
  );
  return hint.includes('did you mean')
    ? hint
    : `${hint}; a game of your own has to be loaded, as with --ruleset`;
}
