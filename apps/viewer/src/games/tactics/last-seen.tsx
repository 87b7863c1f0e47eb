import type { Cell, State, UnseenCombatant } from '@skald/client';
import type { ReactNode } from 'react';
import type { KeyEntry } from '../../board/board-frame';
import { Lettering } from '../../board/marks';
import { teamIndexOf, TeamShape, useTeamColors } from '../../board/teams';
import { cellLabel, centreOf, isSameCell } from './cells';
import { nameOfCombatant, whenSeen } from './combatants';
import { PIECE_SIZE } from './turn-marks';

const MAX_NAME = 12;

type Memory = UnseenCombatant & Required<Pick<UnseenCombatant, 'lastSeen'>>;

/** The enemies out of sight who were last seen on the field, the latest last. */
export function memoriesOf({ fog }: State<'tactics'>): Memory[] {
  return (fog?.unseen ?? []).filter(
    (one): one is Memory => one.lastSeen?.condition === 'standing' || one.lastSeen?.condition === 'defeated',
  );
}

export function LastSeenMarks({ state }: { readonly state: State<'tactics'> }): ReactNode {
  const memories = memoriesOf(state);
  const standing = state.combatants.filter(({ condition }) => condition === 'standing');
  return memories.map((memory, index) => {
    const isHere = ({ position }: { readonly position: Cell }): boolean =>
      isSameCell(position, memory.lastSeen.position);
    const isCovered =
      standing.some(isHere) || memories.slice(index + 1).some(({ lastSeen }) => isHere(lastSeen));
    return (
      <LastSeenMark
        key={memory.id}
        memory={memory}
        name={nameOfCombatant(state, memory.id)}
        team={teamIndexOf(state, memory.teamId)}
        isCovered={isCovered}
      />
    );
  });
}

/** `isCovered` is for a cell that has a piece or a later mark, whose lettering this one's would spoil. */
function LastSeenMark(
  props: Readonly<{ memory: Memory; name: string; team: number; isCovered: boolean }>,
): ReactNode {
  const { id, lastSeen } = props.memory;
  const { name } = props;
  const { position, condition, round } = lastSeen;
  const color = useTeamColors()(props.team);
  const { x, y } = centreOf(position);
  const letters = Array.from(name);
  const isFallen = condition === 'defeated';
  const description = `${name}, last seen ${isFallen ? 'fallen ' : ''}at ${cellLabel(position)} ${whenSeen(round)}`;
  return (
    <g
      role="img"
      aria-label={description}
      data-last-seen={id}
      transform={`translate(${x} ${y}) scale(${PIECE_SIZE})`}
      opacity={isFallen ? 0.6 : 0.85}
    >
      <title>{description}</title>
      <TeamShape
        team={props.team}
        fillOpacity={0}
        stroke={color}
        strokeWidth={0.07}
        strokeDasharray="0 .14"
        strokeLinecap="round"
      />
      {!props.isCovered && (
        <>
          {isFallen ? (
            <path d="M-.2 -.2l.4 .4m0 -.4l-.4 .4" stroke={color} strokeWidth={0.1} strokeLinecap="round" />
          ) : (
            <text fontSize={0.56} fill={color}>
              ?
            </text>
          )}
          <Lettering x={0} y={0.74} size={0.38} color="var(--text)">
            {letters.length > MAX_NAME ? `${letters.slice(0, MAX_NAME - 1).join('')}…` : name}
          </Lettering>
          {round > 0 && (
            <Lettering x={0.46} y={-0.48} size={0.36} color="var(--text)">{`R${round}`}</Lettering>
          )}
        </>
      )}
    </g>
  );
}

export const LAST_SEEN_KEY: KeyEntry = {
  label: 'Last seen, in that round',
  swatch: (
    <>
      <circle
        cx={0.5}
        cy={0.5}
        r={0.44}
        fill="none"
        stroke="var(--dimmed)"
        strokeWidth={0.1}
        strokeDasharray="0 .2"
        strokeLinecap="round"
      />
      <text x={0.5} y={0.74} fontSize={0.66} fontWeight={700} textAnchor="middle" fill="var(--dimmed)">
        ?
      </text>
    </>
  ),
};
