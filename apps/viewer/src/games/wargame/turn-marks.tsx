import type { BattleEvent, Point } from '@skald/client';
import type { ReactNode } from 'react';
import { Blow, Lettering, Trail } from '../../board/marks';
import { signed } from '../../shell/wording';

interface Props {
  readonly turn: readonly BattleEvent<'wargame'>[];
  readonly size: number;
}

export function Moves({ turn, size }: Props): ReactNode {
  return turn.map(
    ({ type, data, version }) =>
      type === 'UnitMoved' &&
      data.path.length > 0 && (
        <Trail key={version} points={[data.from, ...data.path]} size={size} color="#c9d1e3" />
      ),
  );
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
      {turn.map(({ type, data, version }) => {
        if (type !== 'SpellCast' && (type !== 'AttackDeclared' || data.kind.startsWith('strike'))) {
          return null;
        }
        const [from, to] = [centres.get(data.unitId), centres.get(data.targetId)];
        const color = type === 'SpellCast' ? '#d6b3ff' : '#ffd9a0';
        return from && to && <Blow key={version} from={from} to={to} size={size} color={color} />;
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
