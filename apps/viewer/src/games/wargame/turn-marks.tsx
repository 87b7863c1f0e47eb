import type { BattleEvent, Point, State } from '@skald/client';
import type { ReactNode } from 'react';
import { Blow, Lettering, Trail } from '../../board/marks';
import { signed } from '../../shell/wording';
import { findUnit } from './units';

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
export function Blows({ state, turn, size }: Props & { readonly state: State<'wargame'> }): ReactNode {
  const placeOf = (id: string): Point | null | undefined => findUnit(state, id)?.position;
  const wounds = new Map<string, number>();
  for (const { type, data } of turn) {
    if (type === 'WoundsAllocated' && data.taken > 0)
      wounds.set(data.unitId, (wounds.get(data.unitId) ?? 0) + data.taken);
  }
  return (
    <g aria-hidden>
      {turn.map(({ type, data, version }) => {
        if (type !== 'SpellCast' && (type !== 'AttackDeclared' || data.kind.startsWith('strike')))
          return null;
        const [from, to] = [placeOf(data.unitId), placeOf(data.targetId)];
        const color = type === 'SpellCast' ? '#d6b3ff' : '#ffd9a0';
        return from && to && <Blow key={version} from={from} to={to} size={size} color={color} />;
      })}
      {[...wounds].map(([id, taken]) => {
        const place = placeOf(id);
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
