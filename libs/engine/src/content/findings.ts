import { suggestName } from '../rules';
import type { ContentFormat, ContentPlace, Definitions, UndefinedReference } from '../rules';
import { definitionsOf, entryKey } from './catalogue';
import type { CheckedEntry } from './catalogue';
import type { Severity } from './content-problem';

/** What a ruleset's `resolve` reports, before it has a file and a line. */
export interface Finding {
  readonly severity: Severity;
  readonly place: ContentPlace;
  readonly entry: CheckedEntry | undefined;
  readonly cause: string | UndefinedReference;
}

export function resolveEntries(
  format: ContentFormat,
  entries: ReadonlyMap<string, CheckedEntry>,
  found: (finding: Finding) => void,
): Definitions {
  const as = (severity: Severity) => (place: ContentPlace, cause: Finding['cause']) =>
    found({ severity, place, cause, entry: entries.get(entryKey(place.kind, place.id)) });
  const report = { error: as('error'), warn: as('warning'), warnUndefined: as('warning') };
  return format.resolve(definitionsOf(format, entries), report);
}

/** The same for one finding, whatever other entries it was found among. */
export function findingKey({ severity, place: { kind, id, path }, cause }: Finding): string {
  return JSON.stringify([
    severity,
    kind,
    id,
    path,
    typeof cause === 'string' ? cause : [cause.noun, cause.id],
  ]);
}

export function messageOf({ cause }: Finding, withHint: boolean): string {
  if (typeof cause === 'string') return cause;
  const { noun, id, known, consequence } = cause;
  return `names the undefined ${noun} "${id}"${withHint ? suggestName(id, known) : ''}; ${consequence}`;
}
