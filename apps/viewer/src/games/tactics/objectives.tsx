import { Stack, Text } from '@mantine/core';
import type { Rulesets, State } from '@skald/client';
import { describeObjective } from '@skald/tactics';
import { IconCheck, IconFlag, IconX } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { KeyEntry } from '../../board/board-frame';
import { teamIndexOf, useTeamColors } from '../../board/teams';
import { capitalised } from '../../shell/wording';
import { outlineOf, squaresOf } from './cells';

interface Props {
  readonly state: State<'tactics'>;
}

/** Each is drawn around a piece that is one unit across. */
const STAKES = {
  protect: {
    label: 'To be protected',
    color: 'var(--help)',
    path: 'M-.68 -.36v-.32h.32M.68 -.36v-.32h-.32M-.68 .4v.36h.14M.68 .4v.36h-.14',
  },
  defeat: {
    label: 'To be defeated',
    color: 'var(--harm)',
    path: 'M-.72 -.72l.26 .26M.72 -.72l-.26 .26M-.72 .72l.26 -.26M.72 .72l-.26 -.26',
  },
} as const;
type Stake = (typeof STAKES)[keyof typeof STAKES];

const FLAG = 'M.36 .74v-.5l.36 .14l-.36 .14';

function objectivesOf({
  objectives = [],
}: State<'tactics'>): NonNullable<Rulesets['tactics']['setup']['objectives']> {
  return objectives.map(({ objective }) => objective);
}

/** What the objectives want done with a combatant. */
export function stakesIn(state: State<'tactics'>, id: string): Stake[] {
  const stakes = objectivesOf(state).flatMap((objective) =>
    (objective.type === 'protect' || objective.type === 'defeat') && objective.combatantIds.includes(id)
      ? STAKES[objective.type]
      : [],
  );
  return [...new Set(stakes)];
}

export function StakeMark({ stake: { path, color } }: { readonly stake: Stake }): ReactNode {
  return <path d={path} fill="none" stroke={color} strokeWidth={0.1} strokeLinecap="round" />;
}

export function Goals({ state }: Props): ReactNode {
  const colorOf = useTeamColors();
  return objectivesOf(state).map((objective, index) => {
    if (objective.type !== 'reach') return null;
    const color = colorOf(teamIndexOf(state, objective.teamId));
    return (
      <g
        key={index}
        role="img"
        aria-label={`The goal of ${objective.teamId}: ${describeObjective(state, objective)}`}
        stroke={color}
        fill={color}
        strokeWidth={0.035}
        strokeLinecap="round"
      >
        <path d={squaresOf(objective.cells)} stroke="none" opacity={0.14} />
        <path d={outlineOf(objective.cells)} />
        {objective.cells.map(({ x, y }, place) => (
          <path key={place} d={FLAG} transform={`translate(${x} ${y})`} opacity={0.7} />
        ))}
      </g>
    );
  });
}

export function objectiveKeyOf(state: State<'tactics'>, colorOf: (team: number) => string): KeyEntry[] {
  const entries = objectivesOf(state).flatMap((objective): KeyEntry[] => {
    if (objective.type === 'survive') return [];
    if (objective.type === 'reach') {
      const color = colorOf(teamIndexOf(state, objective.teamId));
      const flag = <path d="M.22 .95v-.85l.62 .24l-.62 .24" fill={color} stroke={color} strokeWidth={0.1} />;
      return [{ label: `Goal of ${objective.teamId}`, swatch: flag }];
    }
    const stake = STAKES[objective.type];
    const swatch = (
      <g transform="translate(.5 .5) scale(.6)">
        <path d={stake.path} fill="none" stroke={stake.color} strokeWidth={0.2} />
        <circle r={0.3} fill="var(--edge)" />
      </g>
    );
    return [{ label: stake.label, swatch }];
  });
  return [...new Map(entries.map((entry) => [entry.label, entry])).values()];
}

const STATUSES = {
  open: { Icon: IconFlag, color: 'var(--text)' },
  met: { Icon: IconCheck, color: 'var(--help)' },
  failed: { Icon: IconX, color: 'var(--harm)' },
};

export function ObjectiveList({ state, teamId }: Props & { readonly teamId: string }): ReactNode {
  const own = state.objectives?.filter(({ objective }) => objective.teamId === teamId) ?? [];
  if (own.length === 0) return null;
  return (
    <Stack gap={2} role="list" aria-label={`Objectives of ${teamId}`}>
      {own.map(({ objective, status }, index) => {
        const { Icon, color } = STATUSES[status];
        // The rules leave open what the end of the battle did not come from.
        const isLeft = status === 'open' && state.status === 'ended';
        const leftAs = objective.type === 'protect' ? 'held' : 'not met';
        return (
          <Text key={index} role="listitem" size="xs" c={color}>
            <Icon size={11} aria-hidden /> {capitalised(describeObjective(state, objective))}
            <Text span inherit c={status === 'open' ? 'dimmed' : undefined}>
              {` · ${isLeft ? leftAs : status}`}
            </Text>
          </Text>
        );
      })}
    </Stack>
  );
}
