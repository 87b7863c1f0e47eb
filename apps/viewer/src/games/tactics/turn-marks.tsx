import type { BattleEvent, Cell, Point, State } from '@skald/client';
import type { ReactNode } from 'react';
import { Blow, Lettering, Trail } from '../../board/marks';
import { signed } from '../../shell/wording';
import { findCombatant } from './combatants';

export const PIECE_SIZE = 0.68;

export function centreOf({ x, y }: Cell): Point {
  return { x: x + 0.5, y: y + 0.5 };
}

interface Props {
  readonly state: State<'tactics'>;
  readonly turn: readonly BattleEvent<'tactics'>[];
}

export function Moves({ turn }: Pick<Props, 'turn'>): ReactNode {
  const steps = turn.flatMap(({ type, data }) => (type === 'CombatantMoved' ? data.path : []));
  return steps.length > 1 && <Trail points={steps.map(centreOf)} size={PIECE_SIZE} color="#aab3c7" />;
}

/** Who struck at whom in this turn, and what it came to. */
export function Blows({ state, turn }: Props): ReactNode {
  const placeOf = (id: string | undefined): Point | undefined => {
    const combatant = findCombatant(state, id);
    return combatant && centreOf(combatant.position);
  };
  const changes = new Map<string, number | 'miss'>();
  const change = (id: string, by: number): void => void changes.set(id, (Number(changes.get(id)) || 0) + by);
  for (const { type, data } of turn) {
    if (type === 'DamageDealt') change(data.targetId, -data.amount);
    if (type === 'Healed') change(data.targetId, data.amount);
    if (type === 'AttackRolled' && !data.hit && !changes.has(data.targetId)) {
      changes.set(data.targetId, 'miss');
    }
  }
  return (
    <g aria-hidden>
      {turn.map(({ type, data, version }) => {
        if (type !== 'AttackRolled' && type !== 'AbilityUsed') return null;
        const [from, to] = [placeOf(data.actorId), placeOf(data.targetId)];
        return from && to && <Blow key={version} from={from} to={to} size={PIECE_SIZE} color="#ffd9a0" />;
      })}
      {[...changes].map(([id, by]) => {
        const place = placeOf(id);
        const color = by === 'miss' ? '#e4e7ee' : by > 0 ? 'var(--help)' : 'var(--harm)';
        return (
          place && (
            <Lettering key={id} x={place.x + 0.34} y={place.y - 0.36} size={0.3} color={color}>
              {by === 'miss' ? by : signed(by)}
            </Lettering>
          )
        );
      })}
    </g>
  );
}
