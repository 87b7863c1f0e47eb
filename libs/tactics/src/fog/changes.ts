// What sight does to the state. The whole state notes who sees whom, and an audience's holds only whom it sees.
import type { EventData } from '../battle/events';
import { combatantOf, findCombatant, sideOf } from '../battle/roster';
import type { Combatant, TacticsState, UnseenCombatant } from '../battle/state';
import { isSameCell } from '../grid/grid';

/** With four members to a side, a bot forgets where it looked after some sixteen rounds. */
const LOOKOUTS_KEPT = 64;

export function list(
  state: TacticsState,
  { combatantId: id, teamId, turnIndex }: EventData<'CombatantListed'>,
): void {
  const spawned = findCombatant(state, id);
  if (spawned) spawned.seenBy = [];
  else {
    state.turnOrder = state.turnOrder.toSpliced(turnIndex, 0, id);
    changeUnseen(state, (unseen) => [...unseen, { id, teamId }]);
  }
}

export function sight(state: TacticsState, { combatant, by }: EventData<'CombatantSighted'>): void {
  if (by) {
    const seen = combatantOf(state, combatant.id);
    seen.seenBy = [...(seen.seenBy ?? []), ...by];
  } else {
    state.combatants.push({ ...combatant });
    changeUnseen(state, (unseen) => unseen.filter(({ id }) => id !== combatant.id));
  }
}

export function lose(state: TacticsState, { combatantId, by }: EventData<'CombatantLost'>): void {
  const lost = combatantOf(state, combatantId);
  if (by) {
    lost.seenBy &&= lost.seenBy.filter((audience) => !by.includes(audience));
    return;
  }
  const { id, teamId, name, position, condition } = lost;
  const lastSeen = { name, position, condition, round: state.round, turn: state.turn };
  state.combatants = state.combatants.filter((other) => other !== lost);
  changeUnseen(state, (unseen) => [...unseen, { id, teamId, lastSeen }]);
}

export function sightZone(state: TacticsState, { zone, sights }: EventData<'ZoneSighted'>): void {
  const index = state.zones.findIndex(({ id }) => id === zone.id);
  const known = state.zones[index];
  if (!known) state.zones = [...state.zones, zone];
  else if (sights) {
    state.zones = state.zones.with(index, { ...known, sights: { ...known.sights, ...sights } });
  } else {
    state.zones = zone.cells.length > 0 ? state.zones.with(index, zone) : state.zones.toSpliced(index, 1);
  }
}

/** Gives one combatant's place away to another's side. */
export function expose(state: TacticsState, id: string | undefined, toId: string | undefined): void {
  const exposed = findCombatant(state, id);
  const other = exposed?.seenBy && findCombatant(state, toId);
  if (!exposed || !other) return;
  const [side, sides = []] = [sideOf(other), exposed.exposedTo];
  if (side !== sideOf(exposed) && !sides.includes(side)) exposed.exposedTo = [...sides, side];
}

export function noteLookout(state: TacticsState, { teamId, position, seenBy }: Combatant): void {
  if (!state.fog || seenBy) return;
  const others = state.fog.lookouts.filter(
    (one) => one.teamId !== teamId || !isSameCell(one.position, position),
  );
  const lookouts = [...others, { teamId, position, turn: state.turn }].slice(-LOOKOUTS_KEPT);
  state.fog = { ...state.fog, lookouts };
}

function changeUnseen(
  state: TacticsState,
  change: (unseen: readonly UnseenCombatant[]) => UnseenCombatant[],
): void {
  state.fog &&= { ...state.fog, unseen: change(state.fog.unseen) };
}
