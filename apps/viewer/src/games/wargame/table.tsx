import type { State, Terrain } from '@skald/client';
import { OBJECTIVE_REACH } from '@skald/wargame';
import type { ReactNode } from 'react';
import type { KeyEntry } from '../../board/board-frame';
import { Hatching, Lettering } from '../../board/marks';
import { colorOfTeam, teamIndexOf, TeamShape } from '../../board/teams';

const GRID_INCHES = 6;

/** A piece of terrain is drawn with the pattern of each thing that it is. */
const TRAITS = [
  { trait: 'blocksSight', label: 'Blocks sight', fill: 'var(--mass)' },
  { trait: 'cover', label: 'Cover', fill: 'url(#cover)' },
  { trait: 'difficult', label: 'Difficult', fill: 'url(#difficult)' },
  { trait: 'dangerous', label: 'Dangerous', fill: 'url(#dangerous)' },
  { trait: 'impassable', label: 'Impassable', fill: 'url(#impassable)' },
] as const;

function traitsOf(terrain: Terrain): (typeof TRAITS)[number][] {
  return TRAITS.filter(({ trait }) => terrain[trait]);
}

export function Table({
  table,
  size,
}: Readonly<{ table: State<'wargame'>['table']; size: number }>): ReactNode {
  return (
    <g>
      <pattern id="felt" width={GRID_INCHES} height={GRID_INCHES} patternUnits="userSpaceOnUse">
        <rect
          width={GRID_INCHES}
          height={GRID_INCHES}
          fill="var(--felt)"
          stroke="var(--felt-line)"
          strokeWidth={0.12}
        />
      </pattern>
      <pattern id="cover" width={1} height={1} patternUnits="userSpaceOnUse">
        <circle cx={0.5} cy={0.5} r={0.2} fill="var(--leaves)" />
      </pattern>
      <pattern id="difficult" width={2} height={1} patternUnits="userSpaceOnUse">
        <path d="M0 .5q.5 -.5 1 0t1 0" fill="none" stroke="var(--reeds)" strokeWidth={0.12} />
      </pattern>
      <Hatching id="dangerous" color="var(--fire)" gap={0.8} />
      <Hatching id="impassable" color="var(--edge)" gap={0.6} angle={90} />
      <rect
        width={table.width}
        height={table.height}
        fill="url(#felt)"
        stroke="var(--line)"
        strokeWidth={0.15}
        rx={0.4}
      />
      {table.terrain.map((terrain, index) => {
        const { name, x, y, width, height } = terrain;
        const traits = traitsOf(terrain);
        const description = [name ?? 'Terrain', ...traits.map(({ label }) => label.toLowerCase())].join(', ');
        return (
          <g key={index} role="img" aria-label={description}>
            <title>{description}</title>
            {['#ffffff0d', ...traits.map(({ fill }) => fill)].map((fill) => (
              <rect
                key={fill}
                {...{ x, y, width, height, fill }}
                rx={0.3}
                stroke="var(--edge)"
                strokeWidth={0.08}
              />
            ))}
            {name !== undefined && (
              <Lettering x={x + width / 2} y={y + height / 2} size={0.36 * size} color="var(--dimmed)">
                {name}
              </Lettering>
            )}
          </g>
        );
      })}
    </g>
  );
}

export function Objectives({ state, size }: Readonly<{ state: State<'wargame'>; size: number }>): ReactNode {
  return state.objectives.map(({ id, position: { x, y }, teamId }) => {
    const team = teamId === null ? undefined : teamIndexOf(state, teamId);
    const color = team === undefined ? 'var(--dimmed)' : colorOfTeam(team);
    const description = `Objective ${id}, held by ${teamId ?? 'nobody'}`;
    return (
      <g key={id} transform={`translate(${x} ${y})`} role="img" aria-label={description}>
        <title>{description}</title>
        <circle
          r={OBJECTIVE_REACH}
          fill={color}
          fillOpacity={0.12}
          stroke={color}
          strokeWidth={0.12}
          strokeDasharray={team === undefined ? '.5 .4' : undefined}
        />
        <path
          d="M-.5 1.1V-1.1l1.6 .6L-.5 .1"
          fill={team === undefined ? 'none' : color}
          stroke={color}
          strokeWidth={0.18}
          strokeLinejoin="round"
        />
        <Lettering x={0} y={OBJECTIVE_REACH} size={0.36 * size} color="var(--text)">
          {id}
        </Lettering>
        {team !== undefined && <TeamShape team={team} transform={`translate(0 ${-OBJECTIVE_REACH})`} />}
      </g>
    );
  });
}

export const SWATCH_INCHES = 2;

export function keyOf({ table }: State<'wargame'>): KeyEntry[] {
  const square = (fill: string): ReactNode => (
    <rect width={SWATCH_INCHES} height={SWATCH_INCHES} fill={fill} stroke="var(--edge)" strokeWidth={0.2} />
  );
  return [
    ...TRAITS.filter(({ trait }) => table.terrain.some((terrain) => terrain[trait])).map(
      ({ label, fill }) => ({
        label,
        swatch: square(fill),
      }),
    ),
    { label: `${GRID_INCHES}″ squares`, swatch: square('none') },
  ];
}
