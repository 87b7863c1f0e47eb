import type { Point } from '@skald/client';
import type { ReactNode } from 'react';
import { Blow, Lettering, Shove, Tally, Trail } from '../../board/marks';
import type { Places } from '../../board/motions';
import { signed } from '../../shell/wording';
import type { BoardProps } from '../game';
import { centreOf } from './cells';
import { SHIELD_COLOR } from './shield';
import { coursesIn, upshotsIn } from './turn-summary';
import type { Upshot } from './turn-summary';

export const PIECE_SIZE = 0.68;

export function Moves({ turn, opening }: Pick<BoardProps<'tactics'>, 'turn' | 'opening'>): ReactNode {
  return coursesIn(turn, opening.combatants).map(({ cells, isForced }, index) =>
    isForced ? (
      <Shove key={index} points={cells.map(centreOf)} size={PIECE_SIZE} color="var(--blow)" />
    ) : (
      <Trail key={index} points={cells.map(centreOf)} size={PIECE_SIZE} color="var(--dimmed)" />
    ),
  );
}

type Props = Pick<BoardProps<'tactics'>, 'turn'> & { readonly places: Places };

/** Who struck at whom in this turn. */
export function Blows({ places, turn }: Props): ReactNode {
  return turn.map(({ type, data, version }) => {
    if (type !== 'AttackRolled' && type !== 'AbilityUsed') return null;
    const [from, to] = [places.get(data.actorId), places.get(data.targetId ?? '')];
    return from && to && <Blow key={version} from={from} to={to} size={PIECE_SIZE} color="var(--blow)" />;
  });
}

/** What this turn has come to for each combatant. */
export function Upshots({ places, turn }: Props): ReactNode {
  return [...upshotsIn(turn)].map(([id, upshot]) => {
    const place = places.get(id);
    return place && <UpshotMark key={id} id={id} place={place} upshot={upshot} />;
  });
}

function UpshotMark(props: Readonly<{ id: string; place: Point; upshot: Upshot }>): ReactNode {
  const { health, absorbed, news } = props.upshot;
  const { x, y } = props.place;
  const words = [
    ...(absorbed > 0 ? [{ text: `${absorbed} absorbed`, color: SHIELD_COLOR }] : []),
    ...(news && news !== 'miss' ? [{ text: news, color: 'var(--text)' }] : []),
  ];
  const piece = { x, y, size: PIECE_SIZE };
  return (
    <g data-upshot={props.id} aria-hidden>
      {health !== undefined && (
        <Tally {...piece} color={health > 0 ? 'var(--help)' : 'var(--hurt)'}>
          {signed(health)}
        </Tally>
      )}
      {news === 'miss' && (
        <Tally {...piece} color="var(--dimmed)">
          {news}
        </Tally>
      )}
      {words.map(({ text, color }, line) => (
        <Lettering key={line} x={x} y={y + 0.64 + line * 0.22} size={0.2} color={color}>
          {text}
        </Lettering>
      ))}
    </g>
  );
}
