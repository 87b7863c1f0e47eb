import type { Battle } from '@skald/engine';
import {
  chooseTurn,
  listActions,
  oddsOfCommand,
  oddsOfMatchUp,
  rerunBattle,
  tableOfMatchUps,
} from './battle-tasks';
import type { Rules } from './battle-tasks';
import { checkStored, loadUpload, readUpload } from './content-tasks';

/** The work that may take long and cannot be cut into steps. Each is pure, so any thread can do it. */
const TASKS = {
  chooseTurn,
  listActions,
  oddsOfCommand,
  oddsOfMatchUp,
  tableOfMatchUps,
  rerunBattle,
  checkStored,
  loadUpload,
  readUpload,
};

export type TaskName = keyof typeof TASKS;
export type InputOf<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[1];
export type OutputOf<Name extends TaskName> = ReturnType<(typeof TASKS)[Name]>;

export function doTask<Name extends TaskName>(
  name: Name,
  subject: Rules & { readonly battle: Battle | undefined },
  input: InputOf<Name>,
): OutputOf<Name> {
  const task = TASKS[name] as (subject: object, input: unknown) => OutputOf<Name>;
  return task(subject, input);
}
