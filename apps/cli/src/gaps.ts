import type { Gap } from '@skald/engine';
import type { ImportedArmy } from '@skald/wargame';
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
    const alike = new Map<string, Gap & { units: Set<string> }>();
    for (const gap of gaps.filter((each) => each.kind === kind)) {
      const key = `${gap.rule}\n${gap.detail}`;
      alike.set(key, { ...gap, units: (alike.get(key)?.units ?? new Set<string>()).add(gap.unit) });
    }
    const lines = [...alike.values()].map(
      ({ rule, units, detail }) => `  ${rule} (${[...units].join(', ')}): ${detail}`,
    );
    return lines.length > 0 ? [`${heading}:`, ...lines] : [];
  });
}

/** What to bear in mind about any answer that was worked out from an army list. */
export function describeCaveats({
  unknownRules,
  gaps,
  warnings,
}: Pick<ImportedArmy, 'unknownRules' | 'gaps' | 'warnings'>): string[] {
  return [
    ...(unknownRules.length > 0 ? [`Unknown rules, which do nothing: ${unknownRules.join(', ')}`] : []),
    ...describeGaps(gaps),
    ...warnings.map((warning) => `Warning: ${warning}`),
  ];
}

/** For lists that were read by the default rules, and seem to have been written for others. */
export function rulebookHint(unknownRules: readonly string[], { rulebook }: RulebookOption): string[] {
  return rulebook === undefined && unknownRules.length > 0
    ? ['For a list from One Page Rules, add --rulebook opr-3.5.']
    : [];
}
