import { firstDifference } from '../log/first-difference';
import { checkShape, formatPath, Refusal } from '../rules';
import type { Definitions, Ruleset, Scenario } from '../rules';
import { resolvedEntry } from './catalogue';
import type { CheckedEntry } from './catalogue';
import { fileProblem } from './content-problem';
import type { ContentProblem, Severity } from './content-problem';
import { findingKey, messageOf, resolveEntries } from './findings';
import type { Finding } from './findings';

/** The search for causes resolves about this many entries in all, so that a large upload cannot make it long. */
const MAX_RESOLVED = 100_000;

/** The content with only some of the overlay's entries. */
interface Trial {
  readonly definitions: Definitions;
  readonly hasErrors: boolean;
  /** Of the findings in the base. */
  readonly keys: ReadonlySet<string>;
}

/**
 * A user's entries, over a base that the user cannot edit. What goes wrong in the base because of them is told at
 * the entry that causes it, which is found by resolving the content again with fewer of them.
 */
export class Overlay {
  private readonly entries: readonly CheckedEntry[];
  private readonly trials = new Map<number, Trial>();

  constructor(
    private readonly ruleset: Ruleset,
    private readonly base: ReadonlyMap<string, CheckedEntry>,
    all: ReadonlyMap<string, CheckedEntry>,
  ) {
    // New entries come first, so that a replacement is not blamed for taking away what one of them puts back.
    this.entries = [...all.values()]
      .filter((entry) => !this.isInBase(entry))
      .sort((a, b) => Number(base.has(a.key)) - Number(base.has(b.key)));
  }

  isInBase(entry: CheckedEntry | undefined): boolean {
    return entry !== undefined && this.base.get(entry.key) === entry;
  }

  /** Whether the base, by itself, is free of this finding in it. */
  causes(finding: Finding): boolean {
    return this.entries.length > 0 && !this.trial(0).keys.has(findingKey(finding));
  }

  /** Nothing for a reference that merely matches nothing any more, and leaves its entry as it was. */
  problemOf(finding: Finding, entry: CheckedEntry, resolved: Definitions): ContentProblem | undefined {
    const { severity, place, cause } = finding;
    if (typeof cause !== 'string') {
      const [was, now] = [resolvedEntry(this.trial(0).definitions, entry), resolvedEntry(resolved, entry)];
      if (was && now && !firstDifference(was, now)) return undefined;
    }
    const key = findingKey(finding);
    const subject = place.path.length > 0 ? `whose ${formatPath(place.path)}` : 'which';
    return this.blame(
      ({ keys }) => keys.has(key),
      severity,
      `affects "${entry.id}" among the ${place.kind} under it, ${subject} then ${messageOf(finding, false)}. Change this, or replace "${entry.id}" too`,
    );
  }

  /** A warning, if the base can play the scenario and the `compiled` content cannot. */
  scenarioProblem({ id, setup }: Scenario, compiled: unknown): ContentProblem | undefined {
    if (this.entries.length === 0) return undefined;
    const { ruleset } = this;
    const request = checkShape(ruleset.schemas.setupRequest, setup);
    const refusal = request.ok && ruleset.prepare(request.value, compiled);
    if (!request.ok || !(refusal instanceof Refusal)) return undefined;
    const refuses = ({ definitions, hasErrors }: Trial): boolean =>
      !hasErrors &&
      ruleset.prepare(request.value, ruleset.contentFormat.compile(definitions)) instanceof Refusal;
    if (refuses(this.trial(0))) return undefined;
    return this.blame(refuses, 'warning', `makes the scenario "${id}" unplayable: ${refusal.detail}`);
  }

  /** Bisects: what `shows` is not there with none of the entries, and is with all of them. */
  private blame(shows: (trial: Trial) => boolean, severity: Severity, message: string): ContentProblem {
    const maxTrials = MAX_RESOLVED / (this.base.size + this.entries.length);
    let [without, within] = [0, this.entries.length];
    while (within - without > 1) {
      const middle = Math.floor((without + within) / 2);
      if (!this.trials.has(middle) && this.trials.size > maxTrials) break;
      if (shows(this.trial(middle))) within = middle;
      else without = middle;
    }
    const { file, line, path } = (this.entries[within - 1] as CheckedEntry).written.start;
    return within - without > 1
      ? fileProblem(severity, file, `this file, or one beside it, ${message}`)
      : { severity, file, line, path, message };
  }

  private trial(count: number): Trial {
    const earlier = this.trials.get(count);
    if (earlier) return earlier;
    const entries = new Map(this.base);
    for (const entry of this.entries.slice(0, count)) entries.set(entry.key, entry);
    const keys = new Set<string>();
    let hasErrors = false;
    const definitions = resolveEntries(this.ruleset.contentFormat, entries, (finding) => {
      hasErrors ||= finding.severity === 'error';
      if (this.isInBase(finding.entry)) keys.add(findingKey(finding));
    });
    const trial = { definitions, hasErrors, keys };
    this.trials.set(count, trial);
    return trial;
  }
}
