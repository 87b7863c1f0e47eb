import type { Cell, Point } from '@skald/client';
import type { ReactNode } from 'react';
import { Blow, Lettering, Shove, Tally, Trail } from '../../board/marks';
import { signed } from '../../shell/wording';
import type { BoardProps } from '../game';
import { findCombatant } from './combatants';
import { SHIELD_COLOR } from './shield';
import { coursesIn, upshotsIn } from './turn-summary';
import type { Upshot } from './turn-summary';

export const PIECE_SIZE = 0.68;

export function centreOf({ x, y }: Cell): Point {
  return { x: x + 0.5, y: y + 0.5 };
}

export function Moves({ turn, opening }: Pick<BoardProps<'tactics'>, 'turn' | 'opening'>): ReactNode {
  return coursesIn(turn, opening.combatants).map(({ cells, isForced }, index) =>
    isForced ? (
      <Shove key={index} points={cells.map(centreOf)} size={PIECE_SIZE} color="var(--blow)" />
    ) : (
      <Trail key={index} points={cells.map(centreOf)} size={PIECE_SIZE} color="var(--dimmed)" />
    ),
  );
}

/** Who struck at whom in this turn, and what it came to. */
export function Blows({ state, turn }: Pick<BoardProps<'tactics'>, 'state' | 'turn'>): ReactNode {
  const placeOf = (id: string | undefined): Point | undefined => {
    const combatant = findCombatant(state, id);
    return combatant && centreOf(combatant.position);
  };
  return (
    <g aria-hidden>
      {turn.map(({ type, data, version }) => {
        if (type !== 'AttackRolled' && type !== 'AbilityUsed') return null;
        const [from, to] = [placeOf(data.actorId), placeOf(data.targetId)];
        return from && to && <Blow key={version} from={from} to={to} size={PIECE_SIZE} color="var(--blow)" />;
      })}
      {[...upshotsIn(turn)].map(([id, upshot]) => {
        const place = placeOf(id);
        return place && <UpshotMark key={id} id={id} place={place} upshot={upshot} />;
      })}
    </g>
  );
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
    <g data-upshot={props.id}>
      {health !== undefined && (
        <Tally {...piece} color={health > 0 ? 'var(--help)' : 'var(--harm)'}>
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
