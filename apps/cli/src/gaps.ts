import type { Gap } from '@skald/engine';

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
