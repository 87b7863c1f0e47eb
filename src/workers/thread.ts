import { pinContent, Rulesets } from '@skald/engine';
import type { Battle, ContentDocument } from '@skald/engine';
import { accepted } from '../requests/rejection';
import { importGame } from '../rulesets/loaded-rulesets';
import { contentCache, contentKey } from './content-cache';
import { doTask } from './tasks';
import type { InputOf, TaskName } from './tasks';
import { packError } from './thrown';
import type { Thrown } from './thrown';

export interface Order {
  readonly name: TaskName;
  readonly input: InputOf<TaskName>;
  /** The URL that the main thread loaded the ruleset from. */
  readonly module: string;
  readonly ruleset: string;
  readonly rulesVersion: number;
  /** Its text is sent only to a thread that has said that it lacks it. */
  readonly content: { readonly hash: string; readonly text?: string } | undefined;
  readonly battleText: string | undefined;
}

export type Report = { readonly output: unknown; readonly ms: number } | Thrown | 'lacks-content';

const games = new Map<string, Rulesets>();
const contents = contentCache();

/** What a worker thread runs. */
export async function takeOrder(order: Order): Promise<Report> {
  const rulesets = games.get(order.module) ?? new Rulesets([await importGame(order.module)]);
  games.set(order.module, rulesets);
  const ruleset = rulesets.pinnedBy(order);

  const key = contentKey(ruleset, order.content?.hash ?? '');
  if (order.content && !contents.has(key)) {
    if (order.content.text === undefined) return 'lacks-content';
    contents.set(key, accepted(pinContent(ruleset, JSON.parse(order.content.text) as ContentDocument)));
  }
  const battle = order.battleText === undefined ? undefined : (JSON.parse(order.battleText) as Battle);
  const began = performance.now();
  try {
    const output = doTask(order.name, { ruleset, content: contents.get(key)?.compiled, battle }, order.input);
    return { output, ms: performance.now() - began };
  } catch (error) {
    return packError(error);
  }
}
