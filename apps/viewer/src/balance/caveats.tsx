import { Alert, List } from '@mantine/core';
import type { Gap, Simulation } from '@skald/client';
import { IconInfoCircle } from '@tabler/icons-react';
import { useQueries } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useAccess } from '../access/credentials';
import { listed, sentence } from '../shell/wording';
import { armyQuery, useSimulatedSetup } from './queries';

export const BARE_TABLE = 'The table is bare: no terrain gives cover, blocks sight or slows a move.';

/** A sentence about the casters among them, if there are any. */
export function standInsAmong(gaps: readonly Gap[]): string[] {
  const casters = new Set(gaps.flatMap(({ kind, unit }) => (kind === 'stand-in' ? unit : [])));
  if (casters.size === 0) return [];
  return [`The spells of ${listed([...casters])} are stand-ins: the list has none, so Skald’s own are cast.`];
}

/** How the game that was simulated differs from the one that the lists' owners would play. */
export function Caveats({ simulation }: { readonly simulation: Simulation }): ReactNode {
  const access = useAccess();
  const { report, subject } = simulation;
  const played = useSimulatedSetup(simulation).data;
  const setup = played?.ruleset === 'wargame' ? played.setup : undefined;
  const warnings = useQueries({
    queries: (setup?.teams ?? []).map(({ id, army }) => ({
      ...armyQuery(access, army, { contentHash: subject?.contentHash }),
      select: (imported: { warnings: string[] }) =>
        imported.warnings.map((warning) => sentence(`${id}: ${warning}`)),
    })),
  });
  const caveats = [
    ...standInsAmong(report?.gaps ?? []),
    ...(setup && !setup.table?.terrain?.length ? [BARE_TABLE] : []),
    // A scenario's lists are not the reader's to mend.
    ...(subject?.scenario === undefined ? warnings.flatMap(({ data = [] }) => data) : []),
  ];
  if (caveats.length === 0) return null;
  return (
    <Alert color="gray" title="Bear in mind" icon={<IconInfoCircle />} p="sm" role="note">
      <List size="sm">
        {caveats.map((caveat, index) => (
          <List.Item key={index}>{caveat}</List.Item>
        ))}
      </List>
    </Alert>
  );
}
