import type { Combatant, Rulesets, State } from '@skald/client';
import { tactics } from '@skald/tactics';
import type { TacticsContent } from '@skald/tactics';
import type { ReactNode } from 'react';
import type { KeyEntry } from '../../board/board-frame';
import { teamIndexOf, useTeamColors } from '../../board/teams';
import { counted } from '../../shell/wording';
import { useNameOf } from '../names';
import { nameOfCombatant } from './combatants';

type Examined = Rulesets['tactics']['examination'];

export interface Aura {
  readonly bearer: Combatant;
  readonly radius: number;
  readonly color: string;
  readonly name: string;
  readonly description: string;
}

/** No event or state names an aura, so the rules work them out from the battle's content. */
export function useAuras(state: State<'tactics'>, content: TacticsContent): Aura[] {
  const nameOf = useNameOf();
  const colorOf = useTeamColors();
  if (!content.hasAuras) return [];
  return state.combatants.flatMap((bearer) =>
    (tactics.examine(state, content, bearer.id) as Examined).auras.map((aura) => {
      const name = nameOf('statuses', aura.statusId);
      return {
        bearer,
        radius: aura.radius,
        color: colorOf(teamIndexOf(state, bearer.teamId)),
        name,
        description: `${nameOfCombatant(state, bearer.id)}’s aura: ${name} on ${aura.affects} within ${counted(aura.radius, 'step')}`,
      };
    }),
  );
}

const paintOf = (color: string): Record<string, string | number> => ({
  fill: color,
  fillOpacity: 0.07,
  stroke: color,
  strokeOpacity: 0.75,
});

export function AuraReach({
  aura: { bearer, radius, color, description },
  grid,
}: Readonly<{ aura: Aura; grid: State<'tactics'>['grid'] }>): ReactNode {
  const { x, y } = bearer.position;
  const [left, top] = [Math.max(0, x - radius), Math.max(0, y - radius)];
  const [right, bottom] = [Math.min(grid.width, x + radius + 1), Math.min(grid.height, y + radius + 1)];
  return (
    <rect
      role="img"
      aria-label={description}
      data-aura={bearer.id}
      x={left}
      y={top}
      width={right - left}
      height={bottom - top}
      rx={0.3}
      {...paintOf(color)}
      strokeWidth={0.035}
      strokeDasharray=".22 .12"
      pointerEvents="none"
    />
  );
}

export function auraKeyOf(auras: readonly Aura[]): KeyEntry[] {
  const distinct = new Map(auras.map((aura) => [`${aura.color} ${aura.name}`, aura]));
  return [...distinct.values()].map(({ name, color }) => ({
    label: `${name} aura`,
    swatch: (
      <rect
        x={0.08}
        y={0.08}
        width={0.84}
        height={0.84}
        rx={0.25}
        {...paintOf(color)}
        strokeWidth={0.12}
        strokeDasharray=".26 .12"
      />
    ),
  }));
}
