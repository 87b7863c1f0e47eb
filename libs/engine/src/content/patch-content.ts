import type { Ruleset } from '../rules';
import { filesOf, loadOverlay } from './load-content';
import type { LoadedContent } from './load-content';
import type { PinnedContent } from './pinned-content';
import type { ContentFile } from './read-content-file';

/** Lays files over content that a battle has pinned, whose own files may be long gone. */
export function patchContent(
  ruleset: Ruleset,
  { definitions }: PinnedContent,
  files: readonly ContentFile[],
): Pick<LoadedContent, 'content' | 'problems'> {
  const written: Record<string, Record<string, unknown>> = {};
  for (const [name, kind] of Object.entries(ruleset.contentFormat.kinds)) {
    const {
      files: [file = ''],
      idField,
      mapValueField,
    } = kind;
    const entries = (definitions[name] ?? []) as readonly Record<string, unknown>[];
    (written[file] ??= {})[name] =
      mapValueField === undefined
        ? entries
        : Object.fromEntries(entries.map((entry) => [String(entry[idField]), entry[mapValueField]]));
  }
  return loadOverlay(ruleset, [filesOf(written, 'pinned/')], files);
}
