import type { Gap } from '@skald/engine';
import type { RulebookOption } from './flags';

const HEADINGS: Readonly<Record<Gap['kind'], string>> = {
  unplayed: 'Not played',
  approximated: 'Approximated',
  'stand-in': 'Stand-ins',
  uncounted: 'Not counted in these figures',
};

/** Each once, with the units that have it. */
export function describeGaps(gaps: readonly Gap[]): string[] {
  return Object.entries(HEADINGS).flatMap(([kind, heading]) => {
    const alike = new Map<string, Gap[]>();
    for (const gap of gaps.filter((each) => each.kind === kind)) {
      const key = `${gap.rule}\n${gap.detail}`;
      alike.set(key, [...(alike.get(key) ?? []), gap]);
    }
    const lines = [...alike.values()].flatMap((all) =>
      all
        .slice(0, 1)
        .map(
          ({ rule, detail }) =>
            `  ${rule} (${[...new Set(all.map(({ unit }) => unit))].join(', ')}): ${detail}`,
        ),
    );
    return lines.length > 0 ? [`${heading}:`, ...lines] : [];
  });
}

/** For lists that were read by the default rules, and seem to have been written for others. */
export function rulebookHint(unknownRules: readonly string[], { rulebook }: RulebookOption): string[] {
  return rulebook === undefined && unknownRules.length > 0
    ? ['For a list from One Page Rules, add --rulebook opr-3.5.']
    : [];
}
