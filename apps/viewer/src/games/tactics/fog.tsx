import type { Cell, State } from '@skald/client';
import { overlooks } from '@skald/tactics';
import type { TacticsContent } from '@skald/tactics';
import { use, useMemo } from 'react';
import type { ReactNode } from 'react';
import type { KeyEntry } from '../../board/board-frame';
import { areAllied } from '../../board/teams';
import { LimitedTo } from '../../secrets/audience';
import { teamOfView } from '../../secrets/views';
import { squaresOf } from './cells';

const SHADE = 'var(--fog)';

/** The cells that the team on show cannot see. Spectators do not know where the sides look from, and so have none. */
export function useCellsOutOfSight(state: State<'tactics'>, content: TacticsContent): Cell[] {
  const teamId = teamOfView(use(LimitedTo));
  return useMemo(() => {
    if (!state.fog || teamId === undefined) return [];
    const { width, height } = state.grid;
    const battle = { state, content };
    const watchers = state.combatants.filter(
      (one) => one.condition === 'standing' && areAllied(state.teams, one.teamId, teamId),
    );
    return Array.from({ length: width * height }, (_, index) => ({
      x: index % width,
      y: Math.floor(index / width),
    })).filter((cell) => !watchers.some((watcher) => overlooks(battle, watcher, cell)));
  }, [state, content, teamId]);
}

export function Fog({ cells }: { readonly cells: readonly Cell[] }): ReactNode {
  if (cells.length === 0) return null;
  return <path data-fog d={squaresOf(cells)} fill={SHADE} opacity={0.6} pointerEvents="none" aria-hidden />;
}

export const FOG_KEY: KeyEntry = {
  label: 'Out of sight',
  swatch: (
    <rect
      x={0.04}
      y={0.04}
      width={0.92}
      height={0.92}
      rx={0.15}
      fill={SHADE}
      stroke="var(--edge)"
      strokeWidth={0.07}
    />
  ),
};
