import type { BattleEvent } from '@skald/client';
import type { ReactNode } from 'react';
import { Blow, Shove, Tally, Trail } from '../../board/marks';
import type { Places } from '../../board/motions';
import { signed } from '../../shell/wording';

interface Props {
  readonly turn: readonly BattleEvent<'wargame'>[];
  readonly size: number;
}

const MAGIC = 'var(--magic)';

export function Moves({ turn, size }: Props): ReactNode {
  return turn.map(({ type, data, version }) => {
    if (type !== 'UnitMoved' || data.path.length === 0) return null;
    const points = [data.from, ...data.path];
    const isByPower = data.mode === 'placed' || data.mode === 'compelled';
    return (
      <g key={version}>
        <Trail points={points} size={size} color={isByPower ? MAGIC : 'var(--dimmed)'} />
        {data.mode === 'compelled' && <Shove points={points} size={size} color={MAGIC} />}
      </g>
    );
  });
}

function arrowsOf({ type, data }: BattleEvent<'wargame'>): { fromId: string; toId: string; color: string }[] {
  if (type === 'AttackDeclared' && !data.kind.startsWith('strike')) {
    return [{ fromId: data.unitId, toId: data.targetId, color: 'var(--blow)' }];
  }
  if (type !== 'SpellCast' && type !== 'PowerUsed') return [];
  const targetIds = [data.targetId ?? [], (type === 'SpellCast' && data.moreTargetIds) || []].flat();
  return targetIds.map((toId) => ({ fromId: data.unitId, toId, color: MAGIC }));
}

/** Who attacked whom in this activation. */
export function Blows({ places, turn, size }: Props & { readonly places: Places }): ReactNode {
  return turn.flatMap(arrowsOf).map(({ fromId, toId, color }, index) => {
    const [from, to] = [places.get(fromId), places.get(toId)];
    return from && to && <Blow key={index} from={from} to={to} size={size} color={color} />;
  });
}

/** The wounds and the models that this activation has cost each unit. */
export function Upshots({ places, turn, size }: Props & { readonly places: Places }): ReactNode {
  const losses = new Map<string, { wounds: number; models: number }>();
  const lose = (id: string, wounds: number, models: number): void => {
    const earlier = losses.get(id) ?? { wounds: 0, models: 0 };
    losses.set(id, { wounds: earlier.wounds + wounds, models: earlier.models + models });
  };
  for (const { type, data } of turn) {
    if (type === 'WoundsAllocated' && data.taken > 0) lose(data.unitId, data.taken, 0);
    if (type === 'ModelKilled') lose(data.unitId, 0, 1);
  }
  return (
    <g aria-hidden>
      {[...losses].map(([id, { wounds, models }]) => {
        const place = places.get(id);
        const text = [wounds > 0 && signed(-wounds), models > 0 && `†${models}`].filter(Boolean).join(' ');
        return (
          place && (
            <g key={id} data-upshot={id}>
              <Tally x={place.x} y={place.y} size={size} color="var(--hurt)">
                {text}
              </Tally>
            </g>
          )
        );
      })}
    </g>
  );
}
