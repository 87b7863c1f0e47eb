import type { Point, Unit } from '@skald/client';
import type { MouseEvent, ReactNode } from 'react';
import { BoardFrame } from '../../board/board-frame';
import classes from '../../board/board.module.css';
import { Piece, Pip } from '../../board/piece';
import { teamIndexOf } from '../../board/teams';
import type { Aim, BoardProps } from '../game';
import { keyOf, Objectives, SWATCH_INCHES, Table } from './table';
import { Blows, Moves } from './turn-marks';
import { fighterOf, withDistinctNames } from './units';

/** A unit stands at one point. It is drawn this fraction of the table wide, to be legible. */
const PIECES_ACROSS = 26;

export function Board(props: BoardProps<'wargame'>): ReactNode {
  const { turn, aim } = props;
  const state = withDistinctNames(props.state);
  const { width, height } = state.table;
  const size = Math.max(width, height) / PIECES_ACROSS;
  return (
    <BoardFrame
      width={width}
      height={height}
      margin={size * 0.6}
      entries={keyOf(state)}
      swatchSize={SWATCH_INCHES}
    >
      <Table table={state.table} size={size} />
      <Objectives state={state} />
      <Moves turn={turn} size={size} />
      {aim && <AimedGround {...aim} table={state.table} size={size} />}
      {state.units.map(
        (unit) =>
          unit.position && (
            <UnitPiece key={unit.id} {...props} unit={unit} position={unit.position} size={size} />
          ),
      )}
      <Blows state={state} turn={turn} size={size} />
    </BoardFrame>
  );
}

function pointOf({ clientX, clientY, currentTarget }: MouseEvent<SVGGraphicsElement>): Point {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());
  return { x, y };
}

type AimedGroundProps = Aim<'wargame'> & Readonly<{ table: { width: number; height: number }; size: number }>;

function AimedGround({
  order: { freeAim, choices },
  choice: chosen,
  choose,
  table,
  size,
}: AimedGroundProps): ReactNode {
  if (!freeAim) return null;
  const { reach, area, choiceAt } = freeAim;
  const region = {
    fill: 'var(--gold)',
    fillOpacity: 0.1,
    stroke: 'var(--gold)',
    strokeWidth: 0.04 * size,
    className: classes.aimable,
    'data-aim': true,
    onClick: (event: MouseEvent<SVGGraphicsElement>) => choose(choiceAt(pointOf(event))),
  };
  return (
    <g>
      <clipPath id="table">
        <rect width={table.width} height={table.height} />
      </clipPath>
      {reach && (
        <circle cx={reach.from.x} cy={reach.from.y} r={reach.radius} clipPath="url(#table)" {...region} />
      )}
      {area && <rect {...area} {...region} />}
      {choices.map(
        (choice, index) =>
          choice.at && (
            <circle
              key={index}
              cx={choice.at.x}
              cy={choice.at.y}
              r={0.16 * size}
              fill="var(--gold)"
              className={classes.aimable}
              onClick={() => choose(choice)}
            />
          ),
      )}
      {chosen?.at && (
        <circle
          cx={chosen.at.x}
          cy={chosen.at.y}
          r={0.5 * size}
          {...region}
          fillOpacity={0.45}
          strokeWidth={0.08 * size}
          onClick={() => choose(chosen)}
        />
      )}
    </g>
  );
}

function UnitPiece(
  props: BoardProps<'wargame'> & Readonly<{ unit: Unit; position: Point; size: number }>,
): ReactNode {
  const { state, unit, position, aim } = props;
  const fighter = fighterOf(state, unit);
  const choice = aim?.order.choices.find(({ targetId }) => targetId === unit.id);
  const facts = [
    unit.name,
    `${fighter.health} of ${fighter.maxHealth} wounds`,
    `at (${position.x}, ${position.y})`,
    `${unit.modelsLeft} of ${unit.models.length} models`,
    unit.shaken && 'Shaken',
    unit.activated && 'activated',
  ];
  return (
    <Piece
      fighter={fighter}
      team={teamIndexOf(state, unit.teamId)}
      centre={position}
      size={props.size}
      description={facts.filter(Boolean).join(', ')}
      isSpent={unit.activated && state.status === 'active'}
      isSelected={props.selectedId === unit.id}
      isTarget={choice !== undefined}
      onPress={() => (choice ? aim?.choose(choice) : props.onSelect(unit.id))}
    >
      <g transform="scale(1.3)">
        <Pip x={0.42} y={0.27} color="#e4e7ee">
          {String(unit.modelsLeft)}
        </Pip>
        {unit.shaken && (
          <Pip x={-0.4} y={-0.34} color="var(--harm)">
            !
          </Pip>
        )}
      </g>
    </Piece>
  );
}
