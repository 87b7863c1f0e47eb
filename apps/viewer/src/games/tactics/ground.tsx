import type { Cell, State, Zone } from '@skald/client';
import { TERRAIN_SYMBOLS } from '@skald/tactics';
import type { ReactNode } from 'react';
import type { KeyEntry } from '../../board/board-frame';
import { Hatching, Lettering } from '../../board/marks';
import { counted } from '../../shell/wording';
import type { NameOf } from '../names';
import { outlineOf, squaresOf } from './cells';

type Grid = State<'tactics'>['grid'];

const WALL = 'var(--wall)';
/** A low parapet, within one cell. */
const COVER = 'M.14 .78v-.4h.18v.14h.09v-.14h.18v.14h.09v-.14h.18v.4z';
export const ZONE_COLORS: Record<Zone['effectType'], string> = {
  Damage: 'var(--fire)',
  Healing: 'var(--help)',
  Buff: 'var(--ward)',
  Debuff: 'var(--magic)',
  Terrain: 'var(--dimmed)',
  Mixed: 'var(--gold)',
};
const MAX_COORDINATES = 24;

function cellsOf({ rows }: Grid, symbol: string): Cell[] {
  return rows.flatMap((row, y) => Array.from(row).flatMap((cell, x) => (cell === symbol ? { x, y } : [])));
}

export function Ground({ grid }: { readonly grid: Grid }): ReactNode {
  const { width, height } = grid;
  const every = Math.ceil(Math.max(width, height) / MAX_COORDINATES);
  const ticks = (count: number): number[] => [...Array(count).keys()].filter((tick) => tick % every === 0);
  const walls = cellsOf(grid, TERRAIN_SYMBOLS.wall);
  return (
    <g aria-hidden>
      <pattern id="floor" width={2} height={2} patternUnits="userSpaceOnUse">
        <rect width={2} height={2} fill="var(--floor)" />
        <path d="M0 0h1v2h1v-1h-2z" fill="var(--floor-check)" />
      </pattern>
      <pattern id="difficult" width={0.5} height={0.25} patternUnits="userSpaceOnUse">
        <rect width={0.5} height={0.25} fill="var(--mire)" />
        <path d="M0 .125q.125 -.12 .25 0t.25 0" fill="none" stroke="var(--reeds)" strokeWidth={0.025} />
      </pattern>
      <pattern id="cover" width={1} height={1} patternUnits="userSpaceOnUse">
        <rect width={1} height={1} fill="var(--line)" />
        <path d={COVER} fill={WALL} />
      </pattern>
      <rect
        width={width}
        height={height}
        fill="url(#floor)"
        stroke="var(--line)"
        strokeWidth={0.03}
        rx={0.06}
      />
      <path d={squaresOf(cellsOf(grid, TERRAIN_SYMBOLS.difficult))} fill="url(#difficult)" />
      <path d={squaresOf(cellsOf(grid, TERRAIN_SYMBOLS.cover))} fill="url(#cover)" />
      <path d={squaresOf(walls)} fill="var(--wall-foot)" />
      <path d={squaresOf(walls, 0.09)} fill={WALL} />
      <g fill="var(--dimmed)" fontSize={0.22 * Math.min(every, 2)} fontWeight={400}>
        {ticks(width).map((x) => (
          <text key={x} x={x + 0.5} y={-0.22}>
            {x}
          </text>
        ))}
        {ticks(height).map((y) => (
          <text key={y} x={-0.22} y={y + 0.5}>
            {y}
          </text>
        ))}
      </g>
    </g>
  );
}

/** Nobody cast it, and it lasts. `casterId` would not tell, since it is empty for an unseen caster too. */
function isHazard({ teamId }: Zone): boolean {
  return teamId === '';
}

export function ZoneArea({
  zone,
  index,
  name,
}: Readonly<{ zone: Zone; index: number; name: string }>): ReactNode {
  const color = ZONE_COLORS[zone.effectType];
  const cell = zone.cells.at(-1);
  return (
    <g
      role="img"
      aria-label={`${name}, ${isHazard(zone) ? 'a hazard' : `${counted(zone.remainingDuration, 'round')} left`}${zone.isPartial ? ', as far as it is in sight' : ''}`}
      data-zone={zone.id}
    >
      <Hatching id={`zone-${index}`} color={color} gap={0.2} angle={index % 2 === 0 ? 45 : -45} />
      <path d={squaresOf(zone.cells)} fill={color} opacity={0.12} />
      <path d={squaresOf(zone.cells)} fill={`url(#zone-${index})`} opacity={0.16} />
      <path
        d={outlineOf(zone.cells)}
        stroke={color}
        strokeWidth={0.035}
        strokeLinecap="round"
        strokeDasharray={zone.isPartial && '.1 .1'}
      />
      {cell && (
        <Lettering x={cell.x + 0.16 + (index % 4) * 0.22} y={cell.y + 0.16} size={0.26} color={color}>
          {String(index + 1)}
        </Lettering>
      )}
    </g>
  );
}

export function groundKeyOf({ grid, zones }: State<'tactics'>, nameOf: NameOf): KeyEntry[] {
  const square = (fill: string): ReactNode => <rect width={1} height={1} rx={0.15} fill={fill} />;
  const terrain = [
    { symbol: TERRAIN_SYMBOLS.wall, label: 'Wall', swatch: square(WALL) },
    { symbol: TERRAIN_SYMBOLS.difficult, label: 'Difficult', swatch: square('url(#difficult)') },
    { symbol: TERRAIN_SYMBOLS.cover, label: 'Cover', swatch: square('url(#cover)') },
  ];
  return [
    ...terrain.filter(({ symbol }) => grid.rows.some((row) => row.includes(symbol))),
    ...zones.map((zone, index) => ({
      label: `${nameOf('zones', zone.zoneId)}, ${isHazard(zone) ? 'hazard' : `${zone.remainingDuration} left`}`,
      swatch: (
        <>
          {square(ZONE_COLORS[zone.effectType])}
          <text x={0.5} y={0.76} fontSize={0.72} fontWeight={700} textAnchor="middle" fill="var(--page)">
            {index + 1}
          </text>
        </>
      ),
    })),
  ];
}
