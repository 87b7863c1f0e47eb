import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatContentProblem } from '../content/content-problem';
import { loadContent } from '../content/load-content';
import type { Ruleset, RulesetTypes } from '../rules';

const CONFIG = join(__dirname, '../../../../config');

/** Files to lay over the shipped content, by name: JSON values, or texts. */
export type Overlay = Record<string, unknown>;

export function loadShipped(ruleset: Ruleset, overlay: Overlay = {}, rulebook?: string) {
  const folder = join(CONFIG, ruleset.id, ...(rulebook === undefined ? [] : ['rulebooks', rulebook]));
  const shipped = readdirSync(folder)
    .filter((path) => path.endsWith('.json'))
    .map((path) => ({ path, body: readFileSync(join(folder, path)) }));
  const laidOver = Object.entries(overlay).map(([path, body]) => ({
    path,
    body: typeof body === 'string' ? body : JSON.stringify(body, null, 2),
  }));
  return loadContent(ruleset, [shipped, laidOver]);
}

/** The shipped content under an overlay. Any problem, even a warning, fails the test. */
export function shippedContent<T extends RulesetTypes>(
  ruleset: Ruleset<T>,
  overlay: Overlay = {},
  rulebook?: string,
) {
  const { content, problems } = loadShipped(ruleset, overlay, rulebook);
  if (!content || problems.length > 0) throw new Error(problems.map(formatContentProblem).join('\n'));
  return { ...content, compiled: content.compiled as T['content'] };
}

export function shippedScenarios(ruleset: Ruleset): { id: string; setup: unknown }[] {
  const folder = join(CONFIG, 'scenarios');
  return readdirSync(folder)
    .map((file) => JSON.parse(readFileSync(join(folder, file), 'utf8')))
    .filter((scenario) => scenario.ruleset === ruleset.id);
}
