import type { Combatant, State } from '@skald/client';
import { memo } from 'react';
import type { ComponentProps, ReactNode } from 'react';
import { BoardFrame } from '../../board/board-frame';
import type { KeyEntry } from '../../board/board-frame';
import classes from '../../board/board.module.css';
import { lettersOf } from '../../board/letters';
import { Cross } from '../../board/marks';
import { aimAt, Piece, Pip } from '../../board/piece';
import { momentOf } from '../../board/scene';
import { alliesOf, sideOf, teamIndexOf, TeamShape, useTeamColors } from '../../board/teams';
import { initialsOf, listed } from '../../shell/wording';
import type { BoardProps, Fighter } from '../game';
import { useNameOf } from '../names';
import { AimedCells } from './aim-marks';
import { auraKeyOf, AuraReach, useAuras } from './auras';
import { cellLabel, centreOf, isSameCell } from './cells';
import { fightersOf, nameOfCombatant, statusesOf, tierColorOf, unseenOf } from './combatants';
import { useCompiledContent } from './compiled-content';
import { cuesOf } from './cues';
import { Fog, FOG_KEY, useCellsOutOfSight } from './fog';
import { Ground, groundKeyOf, ZoneArea } from './ground';
import { LAST_SEEN_KEY, LastSeenMarks, memoriesOf } from './last-seen';
import { Goals, objectiveKeyOf, StakeMark, stakesIn } from './objectives';
import { REINFORCEMENT_KEY, Reinforcements, reinforcementsOf } from './reinforcements';
import { SHIELD_KEY, ShieldMark } from './shield';
import { Blows, Moves, PIECE_SIZE, Upshots } from './turn-marks';

const MAX_STATUS_PIPS = 3;

// Every version has its own copy of the grid, and a battle's grid never changes.
const StillGround = memo<ComponentProps<typeof Ground>>(Ground, () => true);

export function Board(props: BoardProps<'tactics'>): ReactNode {
  const { state, turn, aim } = props;
  const nameOf = useNameOf();
  const colorOf = useTeamColors();
  const content = useCompiledContent();
  const auras = useAuras(state, content);
  const outOfSight = useCellsOutOfSight(state, content);
  const { width, height } = state.grid;
  const standing = state.combatants.filter(({ condition }) => condition === 'standing');
  const fallen = state.combatants.filter(({ condition }) => condition === 'defeated');
  const fighters = fightersOf(state);
  const letters = lettersOf([...fighters, ...unseenOf(state).filter(({ lastSeen }) => lastSeen)]);
  const figures = new Map(
    state.combatants.map(({ id, teamId, position }) => [
      id,
      { ...centreOf(position), team: teamIndexOf(state, teamId), letters: letters.get(id) },
    ]),
  );
  const scene = { ...momentOf(props, (event) => cuesOf(event, nameOf)), figures, size: PIECE_SIZE };
  const key = [
    ...(outOfSight.length > 0 ? [FOG_KEY] : []),
    ...(memoriesOf(state).length > 0 ? [LAST_SEEN_KEY] : []),
    ...groundKeyOf(state, nameOf),
    ...objectiveKeyOf(state, colorOf),
    ...auraKeyOf(auras),
    ...(standing.some(({ shield }) => shield) ? [SHIELD_KEY] : []),
    ...(reinforcementsOf(state, nameOf).length > 0 ? [REINFORCEMENT_KEY] : []),
    ...alliesKeyOf(state),
  ];
  return (
    <BoardFrame width={width} height={height} margin={0.42} entries={key} swatchSize={1} scene={scene}>
      <StillGround grid={state.grid} />
      <Fog cells={outOfSight} />
      {state.zones.map((zone, index) => (
        <ZoneArea key={zone.id} zone={zone} index={index} name={nameOf('zones', zone.zoneId)} />
      ))}
      <Goals state={state} />
      {auras.map((aura, index) => (
        <AuraReach key={index} aura={aura} grid={state.grid} />
      ))}
      <Reinforcements state={state} />
      <LastSeenMarks state={state} />
      {fallen.map((combatant) => (
        <Fallen key={combatant.id} combatant={combatant} {...props} />
      ))}
      <Moves turn={turn} opening={props.opening} />
      <Blows places={figures} turn={turn} />
      {aim && <AimedCells {...aim} state={state} />}
      {state.combatants.map((combatant, index) => {
        const fighter = fighters[index];
        return (
          fighter &&
          !fighter.fate && (
            <CombatantPiece
              key={fighter.id}
              {...props}
              combatant={combatant}
              fighter={fighter}
              letters={letters.get(fighter.id)}
            />
          )
        );
      })}
      <Upshots places={figures} turn={turn} />
    </BoardFrame>
  );
}

function alliesKeyOf({ teams }: State<'tactics'>): KeyEntry[] {
  return teams.flatMap((team, index) => {
    const ids = sideOf(teams, team).map(({ id }) => id);
    if (ids.length === 1 || ids[0] !== team.id) return [];
    const swatch = <TeamShape team={index} transform="translate(.5 .5) scale(.8)" />;
    return { label: `Allies: ${listed(ids)}`, swatch };
  });
}

/** Where someone fell. It can be picked for a revival, as can its name in the play panel. */
function Fallen(props: BoardProps<'tactics'> & { readonly combatant: Combatant }): ReactNode {
  const { state, aim } = props;
  const { id, teamId, position } = props.combatant;
  const colorOf = useTeamColors();
  const choice = aim?.order.choices.find(({ targetId }) => targetId === id);
  const { x, y } = centreOf(position);
  return (
    <g transform={`translate(${x} ${y})`} data-fallen={id}>
      <title>{`${nameOfCombatant(state, id)} fell here`}</title>
      <Cross size={PIECE_SIZE} color={colorOf(teamIndexOf(state, teamId))} opacity={choice && 1} />
      {choice && (
        <circle
          r={0.4}
          fill="transparent"
          stroke="var(--gold)"
          {...(choice === aim?.choice
            ? { strokeWidth: 0.09 }
            : { strokeWidth: 0.035, strokeDasharray: '.08 .1' })}
          className={classes.aimable}
          onClick={() => aim?.choose(choice)}
        />
      )}
    </g>
  );
}

function CombatantPiece(
  props: BoardProps<'tactics'> &
    Readonly<{ combatant: Combatant; fighter: Fighter; letters: string | undefined }>,
): ReactNode {
  const { state, combatant, fighter, aim } = props;
  const { id, health, maxHealth, position, comboProgress, tierId, shield = 0 } = combatant;
  const nameOf = useNameOf();
  const statuses = statusesOf(combatant, nameOf);
  const rim = tierColorOf(combatant);
  const [combo] = comboProgress;
  const choice = aim?.order.choices.find(({ targetId, at }) => targetId === id || isSameCell(at, position));
  const stakes = stakesIn(state, id);
  const allies = alliesOf(state.teams, combatant.teamId);
  const facts = [
    fighter.name,
    `${health} of ${maxHealth} health`,
    `at ${cellLabel(position)}`,
    ...(shield > 0 ? [`shield ${shield}`] : []),
    ...(allies.length > 0 ? [`allied with ${listed(allies)}`] : []),
    ...stakes.map(({ label }) => label.toLowerCase()),
  ];
  return (
    <Piece
      fighter={fighter}
      letters={props.letters}
      team={teamIndexOf(state, combatant.teamId)}
      centre={centreOf(position)}
      size={PIECE_SIZE}
      description={[...facts, ...(rim && tierId ? [nameOf('tiers', tierId)] : []), ...statuses].join(', ')}
      rim={rim}
      isSelected={props.selectedId === id}
      aimed={choice?.targetId === id ? aimAt(choice, aim) : undefined}
      onPress={() => (choice ? aim?.choose(choice) : props.onSelect(id))}
    >
      {stakes.map((stake) => (
        <StakeMark key={stake.label} stake={stake} />
      ))}
      {shield > 0 && <ShieldMark amount={shield} />}
      {statuses.slice(0, MAX_STATUS_PIPS).map((status, index) => (
        <Pip key={index} x={-0.48} y={-0.46 + index * 0.4} color="var(--magic)">
          {index === MAX_STATUS_PIPS - 1 && statuses.length > MAX_STATUS_PIPS
            ? '…'
            : initialsOf(status).toLowerCase()}
        </Pip>
      ))}
      {combo && (
        <Pip
          x={0.48}
          y={shield > 0 ? -0.14 : 0.34}
          color="var(--gold)"
        >{`${combo.step}/${combo.totalSteps}`}</Pip>
      )}
    </Piece>
  );
}
