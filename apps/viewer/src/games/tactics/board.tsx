import type { Combatant } from '@skald/client';
import { memo } from 'react';
import type { ComponentProps, ReactNode } from 'react';
import { BoardFrame } from '../../board/board-frame';
import classes from '../../board/board.module.css';
import { aimAt, Piece, Pip } from '../../board/piece';
import { colorOfTeam, teamIndexOf } from '../../board/teams';
import { initialsOf } from '../../shell/wording';
import type { Aim, BoardProps } from '../game';
import { useNameOf } from '../names';
import { fighterOf, statusesOf, tierColorOf } from './combatants';
import { Ground, keyOf, squaresOf, ZoneArea } from './ground';
import { Blows, centreOf, Moves, PIECE_SIZE } from './turn-marks';

const MAX_STATUS_PIPS = 3;

// Every version has its own copy of the grid, and a battle's grid never changes.
const StillGround = memo<ComponentProps<typeof Ground>>(Ground, () => true);

export function Board(props: BoardProps<'tactics'>): ReactNode {
  const { state, turn, aim } = props;
  const nameOf = useNameOf();
  const { width, height } = state.grid;
  const standing = state.combatants.filter(({ condition }) => condition === 'standing');
  const fallen = state.combatants.filter(({ condition }) => condition === 'defeated');
  return (
    <BoardFrame width={width} height={height} margin={0.42} entries={keyOf(state, nameOf)} swatchSize={1}>
      <StillGround grid={state.grid} />
      {state.zones.map((zone, index) => (
        <ZoneArea key={zone.id} zone={zone} index={index} name={nameOf('zones', zone.zoneId)} />
      ))}
      {fallen.map(({ id, name, teamId, position: { x, y } }) => (
        <path
          key={id}
          d={`M${x + 0.36} ${y + 0.36}l.28 .28m0 -.28l-.28 .28`}
          stroke={colorOfTeam(teamIndexOf(state, teamId))}
          strokeWidth={0.07}
          strokeLinecap="round"
          opacity={0.55}
        >
          <title>{`${name} fell here`}</title>
        </path>
      ))}
      <Moves turn={turn} />
      {aim && <AimedCells {...aim} />}
      {standing.map((combatant) => (
        <CombatantPiece key={combatant.id} combatant={combatant} {...props} />
      ))}
      <Blows state={state} turn={turn} />
    </BoardFrame>
  );
}

/** The play panel has the same cells in a list, for the keyboard. */
function AimedCells({ order, choice: chosen, choose }: Aim<'tactics'>): ReactNode {
  return order.choices.map(
    (choice) =>
      choice.at && (
        <path
          key={choice.label}
          d={squaresOf([choice.at], 0.06)}
          fill="var(--gold)"
          fillOpacity={choice === chosen ? 0.55 : 0.1}
          stroke="var(--gold)"
          strokeOpacity={choice === chosen ? 1 : 0.4}
          strokeWidth={choice === chosen ? 0.06 : 0.02}
          className={classes.aimable}
          data-cell={`${choice.at.x},${choice.at.y}`}
          onClick={() => choose(choice)}
        />
      ),
  );
}

function CombatantPiece(props: BoardProps<'tactics'> & { readonly combatant: Combatant }): ReactNode {
  const { state, combatant, aim } = props;
  const { id, name, health, maxHealth, position, comboProgress, tierId } = combatant;
  const nameOf = useNameOf();
  const statuses = statusesOf(combatant, nameOf);
  const rim = tierColorOf(combatant);
  const [combo] = comboProgress;
  const choice = aim?.order.choices.find(
    ({ targetId, at }) => targetId === id || (at?.x === position.x && at.y === position.y),
  );
  const facts = [name, `${health} of ${maxHealth} health`, `at (${position.x}, ${position.y})`];
  return (
    <Piece
      fighter={fighterOf(state, combatant)}
      team={teamIndexOf(state, combatant.teamId)}
      centre={centreOf(position)}
      size={PIECE_SIZE}
      description={[...facts, ...(rim && tierId ? [nameOf('tiers', tierId)] : []), ...statuses].join(', ')}
      rim={rim}
      isSelected={props.selectedId === id}
      aimed={choice?.targetId === id ? aimAt(choice, aim) : undefined}
      onPress={() => (choice ? aim?.choose(choice) : props.onSelect(id))}
    >
      {statuses.slice(0, MAX_STATUS_PIPS).map((status, index) => (
        <Pip key={index} x={-0.48} y={-0.46 + index * 0.4} color="#d6b3ff">
          {index === MAX_STATUS_PIPS - 1 && statuses.length > MAX_STATUS_PIPS
            ? '…'
            : initialsOf(status).toLowerCase()}
        </Pip>
      ))}
      {combo && <Pip x={0.48} y={0.34} color="var(--gold)">{`${combo.step}/${combo.totalSteps}`}</Pip>}
    </Piece>
  );
}
