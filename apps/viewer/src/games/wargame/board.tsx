import { useMediaQuery } from '@mantine/hooks';
import type { Point, Unit } from '@skald/client';
import type { ReactNode } from 'react';
import { BoardFrame } from '../../board/board-frame';
import { lettersOf } from '../../board/letters';
import { Cross, Lettering } from '../../board/marks';
import { aimAt, Piece, Pip } from '../../board/piece';
import { momentOf } from '../../board/scene';
import type { Figure } from '../../board/scene';
import { colorOfTeam, teamIndexOf } from '../../board/teams';
import { listed } from '../../shell/wording';
import type { BoardProps } from '../game';
import { AimedGround } from './aim-marks';
import { cuesOf } from './cues';
import { spread } from './spread';
import { keyOf, Objectives, SWATCH_INCHES, Table } from './table';
import { Blows, Moves, Upshots } from './turn-marks';
import { fighterOf, withDistinctNames } from './units';

/** A unit stands at one point. To be legible it is drawn so large that this many would span the table. */
const PIECES_ACROSS = { wide: 26, narrow: 17 };

export function Board(props: BoardProps<'wargame'>): ReactNode {
  const { turn, aim } = props;
  const state = withDistinctNames(props.state);
  const { width, height } = state.table;
  const isNarrow = useMediaQuery('(max-width: 600px)', false, { getInitialValueInEffect: false });
  const size = Math.max(width, height) / PIECES_ACROSS[isNarrow ? 'narrow' : 'wide'];
  const letters = lettersOf(state.units);
  // One that fell in this activation keeps its room, so that its losses are not drawn on the unit that stands over it.
  const justFell = new Set(
    turn.flatMap(({ type, data }) => (type === 'UnitDestroyed' || type === 'UnitRouted' ? data.unitId : [])),
  );
  const placed = state.units.flatMap((unit) => {
    const position = justFell.has(unit.id) ? unit.fellAt : unit.position;
    return position ? { unit, position } : [];
  });
  const centres = spread(
    placed.map(({ position }) => position),
    size * 1.25,
  );
  const drawn = placed.map((piece, index) => ({ ...piece, centre: centres[index] ?? piece.position }));
  const pieces = drawn.filter(({ unit }) => unit.position);
  const fallen = state.units.flatMap((unit) => (unit.fellAt ? { unit, centre: unit.fellAt } : []));
  const figures = new Map(
    [...fallen, ...drawn].map(({ unit: { id, teamId }, centre }) => [
      id,
      { ...centre, team: teamIndexOf(state, teamId), letters: letters.get(id) },
    ]),
  );
  return (
    <BoardFrame
      width={width}
      height={height}
      margin={size * 0.6}
      entries={keyOf(state)}
      swatchSize={SWATCH_INCHES}
      scene={{ ...momentOf(props, cuesOf), figures, size }}
    >
      <Table table={state.table} size={size} />
      <Objectives state={state} size={size} />
      {fallen.map(({ unit }) => (
        <Fallen key={unit.id} unit={unit} figure={figures.get(unit.id)} size={size} />
      ))}
      <Moves turn={turn} size={size} />
      <Blows places={figures} turn={turn} size={size} />
      {aim && <AimedGround state={props.state} aim={aim} size={size} />}
      {pieces.map(({ unit, position, centre }) => (
        <g
          key={unit.id}
          stroke="var(--text)"
          strokeWidth={0.05 * size}
          fill="var(--text)"
          pointerEvents="none"
        >
          <line x1={position.x} y1={position.y} x2={centre.x} y2={centre.y} />
          <circle cx={position.x} cy={position.y} r={0.07 * size} />
        </g>
      ))}
      {pieces.map((piece) => (
        <UnitPiece
          key={piece.unit.id}
          {...props}
          {...piece}
          state={state}
          letters={letters.get(piece.unit.id)}
          size={size}
        />
      ))}
      <Upshots places={figures} turn={turn} size={size} />
    </BoardFrame>
  );
}

function Fallen({
  unit,
  figure,
  size,
}: Readonly<{ unit: Unit; figure: Figure | undefined; size: number }>): ReactNode {
  if (!figure) return null;
  const description = `${unit.name} was ${unit.status} here`;
  return (
    <g
      transform={`translate(${figure.x} ${figure.y})`}
      role="img"
      aria-label={description}
      data-fallen={unit.id}
    >
      <title>{description}</title>
      <Cross size={size * 1.2} color={colorOfTeam(figure.team)} />
      <Lettering x={0} y={0.55 * size} size={0.32 * size} color="var(--dimmed)">
        {figure.letters ?? ''}
      </Lettering>
    </g>
  );
}

function UnitPiece(
  props: BoardProps<'wargame'> &
    Readonly<{ unit: Unit; position: Point; centre: Point; letters: string | undefined; size: number }>,
): ReactNode {
  const { state, unit, position, aim } = props;
  const fighter = fighterOf(state, unit);
  const choice = aim?.order.choices.find(({ targetId }) => targetId === unit.id);
  const riders = state.units.filter(({ transportId }) => transportId === unit.id);
  const facts = [
    unit.name,
    `${fighter.health} of ${fighter.maxHealth} wounds`,
    `at (${position.x}, ${position.y})`,
    `${unit.modelsLeft} of ${unit.models.length} models`,
    unit.shaken && 'Shaken',
    unit.fatigued && 'fatigued',
    unit.aloft && 'aloft',
    riders.length > 0 && `carrying ${listed(riders.map(({ name }) => name))}`,
    unit.activated && 'activated',
  ];
  return (
    <Piece
      fighter={{ ...fighter, isActive: fighter.isActive || props.actorId === unit.id }}
      letters={props.letters}
      team={teamIndexOf(state, unit.teamId)}
      centre={props.centre}
      size={props.size}
      description={facts.filter(Boolean).join(', ')}
      isSpent={unit.activated && state.status === 'active'}
      isSelected={props.selectedId === unit.id}
      aimed={choice && aimAt(choice, aim)}
      onPress={() => (choice ? aim?.choose(choice) : props.onSelect(unit.id))}
    >
      <g transform="scale(1.3)">
        <Pip x={0.42} y={0.27} color="var(--text)">
          {String(unit.modelsLeft)}
        </Pip>
        {unit.shaken && (
          <Pip x={-0.4} y={-0.34} color="var(--harm)">
            !
          </Pip>
        )}
        {unit.aloft && (
          <Pip x={0.42} y={-0.34} color="var(--ward)">
            air
          </Pip>
        )}
        {riders.length > 0 && <Pip x={-0.44} y={0.27} color="var(--gold)">{`+${riders.length}`}</Pip>}
      </g>
    </Piece>
  );
}
