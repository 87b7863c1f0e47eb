import type { Envelope } from '@skald/engine/rules';

const MAX_POINTS = 250;

type Changes = readonly { readonly version: number; readonly health: number }[];

/** The version at which each team conceded, if it did. A state need not show it: a wargame's units stay on the table. */
export function concessionsIn(events: readonly Envelope[]): Map<string, number> {
  return new Map(
    events.flatMap(({ type, data, version }) =>
      type === 'TeamConceded' && 'teamId' in data ? [[String(data.teamId), version] as const] : [],
    ),
  );
}

/** A fighter counts for nothing once its team has conceded. */
export function untilConceded(changes: Changes, version: number | undefined): Changes {
  if (version === undefined) return changes;
  return [...changes.filter((change) => change.version < version), { version, health: 0 }];
}

/**
 * For each group of fighters, its summed health at each version where any changed, as `s0`, `s1`, … A long battle
 * is thinned to a few hundred points.
 */
export function healthSeries(
  groups: readonly (readonly Changes[])[],
  from: number,
  head: number,
): Record<string, number>[] {
  const versions = [from, head, ...groups.flat(2).map(({ version }) => version)];
  const changed = [...new Set(versions)]
    .filter((version) => version >= from && version <= head)
    .sort((a, b) => a - b);
  const stride = Math.ceil(changed.length / MAX_POINTS);
  return changed
    .filter((version, index) => version === head || index % stride === 0)
    .map((version) => {
      const healthOf = (changes: Changes): number =>
        changes.findLast((change) => change.version <= version)?.health ?? 0;
      const sums = groups.map(
        (group, index) => [`s${index}`, group.reduce((sum, changes) => sum + healthOf(changes), 0)] as const,
      );
      return { version, ...Object.fromEntries(sums) };
    });
}
