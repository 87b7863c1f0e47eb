import type { Cell, State } from '@skald/client';
import type { ReactNode } from 'react';
import type { KeyEntry } from '../../board/board-frame';
import { teamIndexOf, TeamShape, useTeamColors } from '../../board/teams';
import { useNameOf } from '../names';
import type { NameOf } from '../names';
import { cellLabel, centreOf } from './cells';
import { PIECE_SIZE } from './turn-marks';

interface Reinforcement {
  readonly id: string;
  readonly teamId: string;
  readonly position: Cell;
  readonly round: number;
  readonly description: string;
}

/** Those who have yet to arrive, the soonest first. Nobody comes to a battle that has ended. */
export function reinforcementsOf(state: State<'tactics'>, nameOf: NameOf): Reinforcement[] {
  if (state.status === 'ended') return [];
  return (state.reinforcements ?? [])
    .map(({ teamId, member }) => {
      const { id, position, arrivesInRound: round = 1 } = member;
      const name =
        member.name ?? ('monsterId' in member ? nameOf('monsters', member.monsterId) : 'A monster');
      return { id, teamId, position, round, description: `${name} arrives in round ${round}` };
    })
    .sort((a, b) => a.round - b.round);
}

export function Reinforcements({ state }: { readonly state: State<'tactics'> }): ReactNode {
  const nameOf = useNameOf();
  const colorOf = useTeamColors();
  return reinforcementsOf(state, nameOf).map(({ id, teamId, position, round, description }) => {
    const [team, { x, y }] = [teamIndexOf(state, teamId), centreOf(position)];
    return (
      <g
        key={id}
        role="img"
        aria-label={`${description}, at ${cellLabel(position)}`}
        transform={`translate(${x} ${y}) scale(${PIECE_SIZE})`}
        opacity={0.75}
      >
        <title>{description}</title>
        <TeamShape
          team={team}
          fillOpacity={0.1}
          stroke={colorOf(team)}
          strokeWidth={0.05}
          strokeDasharray=".14 .1"
        />
        <text fontSize={0.32} fill={colorOf(team)}>{`R${round}`}</text>
      </g>
    );
  });
}

export const REINFORCEMENT_KEY: KeyEntry = {
  label: 'Arrives in that round',
  swatch: (
    <circle
      cx={0.5}
      cy={0.5}
      r={0.4}
      fill="none"
      stroke="var(--dimmed)"
      strokeWidth={0.1}
      strokeDasharray=".2 .12"
    />
  ),
};
