import { Badge, Stack, Text } from '@mantine/core';
import type { Gap } from '@skald/client';
import type { ReactNode } from 'react';
import { listed } from '../shell/wording';

export const GAPS_TITLE = 'Not played as written';

const KINDS: Readonly<Record<Gap['kind'], { readonly label: string; readonly color: string }>> = {
  unplayed: { label: 'Not played', color: 'red' },
  approximated: { label: 'Approximated', color: 'gold' },
  'stand-in': { label: 'Stand-in', color: 'violet' },
  uncounted: { label: 'Not counted', color: 'gray' },
};

interface Props {
  readonly gaps: readonly Gap[];
  /** Whose each gap is. Left out where they are all one unit's. */
  readonly unitOf?: (gap: Gap) => string;
}

/** A gap that several units have is listed once. */
export function GapList({ gaps, unitOf }: Props): ReactNode {
  const entries = new Map<string, { gap: Gap; units: Set<string> }>();
  for (const gap of gaps) {
    const key = JSON.stringify([gap.rule, gap.kind, gap.detail]);
    const entry = entries.get(key) ?? { gap, units: new Set<string>() };
    if (unitOf) entry.units.add(unitOf(gap));
    entries.set(key, entry);
  }
  return (
    <Stack component="ul" gap={8} m={0} p={0} style={{ listStyle: 'none' }}>
      {[...entries].map(([key, { gap, units }]) => (
        <li key={key}>
          <Text span size="sm" fw={600} mr={4}>
            {gap.rule}
          </Text>{' '}
          <Badge component="span" size="sm" color={KINDS[gap.kind].color}>
            {KINDS[gap.kind].label}
          </Badge>
          {units.size > 0 && <Text size="xs">{listed([...units])}</Text>}
          <Text size="xs" c="dimmed">
            {gap.detail}
          </Text>
        </li>
      ))}
    </Stack>
  );
}

/** The list under its heading, for a sheet or a set of odds. With no gaps, there is no heading either. */
export function Gaps(props: Props): ReactNode {
  if (props.gaps.length === 0) return null;
  return (
    <Stack gap={4} component="section" aria-label={GAPS_TITLE}>
      <h3 className="eyebrow">{GAPS_TITLE}</h3>
      <GapList {...props} />
    </Stack>
  );
}
