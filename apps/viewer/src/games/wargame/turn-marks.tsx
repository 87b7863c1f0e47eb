import type { BattleEvent, Point } from '@skald/client';
import type { ReactNode } from 'react';
import { Blow, Lettering, Shove, Trail } from '../../board/marks';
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

/** Who attacked whom in this activation, and the wounds that it came to. */
export function Blows({
  centres,
  turn,
  size,
}: Props & { readonly centres: ReadonlyMap<string, Point> }): ReactNode {
  const wounds = new Map<string, number>();
  for (const { type, data } of turn) {
    if (type === 'WoundsAllocated' && data.taken > 0) {
      wounds.set(data.unitId, (wounds.get(data.unitId) ?? 0) + data.taken);
    }
  }
  return (
    <g aria-hidden>
      {turn.flatMap(arrowsOf).map(({ fromId, toId, color }, index) => {
        const [from, to] = [centres.get(fromId), centres.get(toId)];
        return from && to && <Blow key={index} from={from} to={to} size={size} color={color} />;
      })}
      {[...wounds].map(([id, taken]) => {
        const place = centres.get(id);
        return (
          place && (
            <Lettering
              key={id}
              x={place.x + 0.7 * size}
              y={place.y - 0.7 * size}
              size={0.6 * size}
              color="var(--harm)"
            >
              {signed(-taken)}
            </Lettering>
          )
        );
      })}
    </g>
  );
}
