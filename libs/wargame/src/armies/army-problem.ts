import { formatPath, printable, Refusal } from '@skald/engine/rules';
import type { Path } from '@skald/engine/rules';
import type { Army } from './army';

export interface ArmyProblem {
  /** In list text, or in JSON text that does not parse. */
  readonly line?: number;
  /** In JSON, such as `units[2].size`. */
  readonly path?: string;
  readonly message: string;
}

const PROBLEMS_IN_DETAIL = 5;

/** An army that cannot be used, with every reason. */
export class InvalidArmy extends Refusal<'invalid-army'> {
  constructor(readonly problems: readonly ArmyProblem[]) {
    const more = problems.length - PROBLEMS_IN_DETAIL;
    const first = problems.slice(0, PROBLEMS_IN_DETAIL).map(formatArmyProblem);
    super('invalid-army', first.join('; ') + (more > 0 ? `; and ${more} more` : ''));
  }
}

/** `line 3: expected …`, or `units[2].size must be …` */
export function formatArmyProblem({ line, path, message }: ArmyProblem): string {
  return printable(`${line === undefined ? '' : `line ${line}: `}${path ? `${path} ` : ''}${message}`);
}

export function problemAt(path: Path, message: string): ArmyProblem {
  return { path: formatPath(path), message };
}

/** What a reader makes of a list: the native form, not yet checked. */
export interface ArmyDraft {
  readonly army: Army;
  readonly problems: readonly ArmyProblem[];
  /** The total that the list itself gives. */
  readonly statedPoints?: number | undefined;
  /** The names of the items in list text, which were replaced by what they hold. */
  readonly items?: readonly string[] | undefined;
  /** What the reader had to assume, or found missing. */
  readonly warnings?: readonly string[] | undefined;
  /** It is a whole army book, with all its spells. */
  readonly isBook?: boolean | undefined;
  /** Words a problem with a part of `army` in terms of where that part was written. */
  locate(path: Path, message: string): ArmyProblem;
}

/** Follows a path into a draft, and gives the origin of the innermost part on it that has one. */
export function originOf<Origin>(
  army: Army,
  path: Path,
  origins: ReadonlyMap<unknown, Origin>,
): { origin: Origin | undefined; rest: Path } {
  let found: { origin: Origin | undefined; rest: Path } = { origin: undefined, rest: path };
  let part: unknown = army;
  path.forEach((key, depth) => {
    part = (part as Record<string | number, unknown> | undefined)?.[key];
    if (origins.has(part)) found = { origin: origins.get(part), rest: path.slice(depth + 1) };
  });
  return found;
}
