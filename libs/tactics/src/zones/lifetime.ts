import { extended, Refusal, suggestName } from '@skald/engine/rules';
import type { Board } from '../battle/board';
import type { EventData } from '../battle/events';
import type { Fight } from '../battle/fight';
import type { TacticsRefusal } from '../battle/refusals';
import { isStanding, sideField } from '../battle/roster';
import { NOBODY } from '../battle/state';
import type { Combatant, TacticsState, Zone } from '../battle/state';
import type { Cell } from '../grid/grid';
import { witnessesOf } from '../fog/sight';
import { cellsOf } from '../grid/shapes';
import type { Direction } from '../grid/shapes';
import { TACTICS_LIMITS } from '../limits';
import { numberedId } from '../setup/new-combatant';
import type { Hazard } from '../setup/request';
import { removeSpentStatuses } from '../statuses/endings';
import { enterZone, zoneFields } from './presence';

const MOST_CELLS = (2 * TACTICS_LIMITS.radius + 1) ** 2;

export function createZone(
  fight: Fight,
  caster: Combatant,
  zoneId: string,
  center: Cell,
  direction: Direction,
): void {
  const { state } = fight;
  // Everyone may lose the status of a zone that gives way, and enter the new one.
  if (!fight.hasRoom(0, 2 * Math.min(state.combatants.length, MOST_CELLS))) return;
  const own = state.zones.filter(({ casterId }) => casterId === caster.id);
  const isFull =
    own.length >= TACTICS_LIMITS.zonesPerCaster || state.zones.length >= TACTICS_LIMITS.zonesPerBattle;
  const oldest = own[0] ?? state.zones.find(({ casterId }) => casterId !== NOBODY);
  if (isFull && oldest) endZone(fight, oldest, 'replaced');
  layZone(fight, zoneOf(fight, caster, zoneId, center, direction));
}

/** The zone that a caster would lay. */
export function zoneOf(
  board: Board,
  { id: casterId, teamId }: Combatant,
  zoneId: string,
  center: Cell,
  direction: Direction,
): Omit<Zone, 'id'> {
  const { duration: remainingDuration } = board.content.zones.get(zoneId);
  const side = sideField(board.state, teamId);
  return withShape(board, { zoneId, casterId, teamId, ...side, center, direction, remainingDuration });
}

export function layHazard(fight: Fight, { zoneId, position: center, direction = 'e' }: Hazard): void {
  const laid = { zoneId, casterId: NOBODY, teamId: NOBODY, center, direction, remainingDuration: 0 };
  layZone(fight, withShape(fight, laid));
}

function withShape(
  { state, content }: Board,
  laid: Omit<Zone, 'id' | 'effectType' | 'shape' | 'radius' | 'cells'>,
): Omit<Zone, 'id'> {
  const { effectType, shape, radius } = content.zones.get(laid.zoneId);
  return extended(laid, {
    effectType,
    shape,
    radius,
    cells: cellsOf(state.grid, extended(laid, { shape, radius })),
  });
}

function layZone(fight: Fight, zone: Omit<Zone, 'id'>): void {
  const { state } = fight;
  const id = nextZoneId(state);
  fight.emit({ type: 'ZoneCreated', data: { zoneInstanceId: id, ...zone } });
  const created: Zone = { id, ...zone };
  for (const combatant of state.combatants) if (isStanding(combatant)) enterZone(fight, created, combatant);
}

/** In fog of war it counts within the turn, or it would tell how many zones had been laid unseen. */
function nextZoneId({ fog, zones, zonesCreated, tickedZoneIds, turn }: TacticsState): string {
  if (!fog) return `zone-${zonesCreated + 1}`;
  return numberedId(
    `zone-${turn}`,
    (id) => tickedZoneIds.includes(id) || zones.some((zone) => zone.id === id),
  );
}

export function ageZones(fight: Fight, caster: Combatant): void {
  for (const zone of fight.state.zones) {
    if (zone.casterId !== caster.id || !fight.hasRoom()) continue;
    const remainingDuration = zone.remainingDuration - 1;
    fight.emit({ type: 'ZoneAged', data: extended(zoneFields(zone), { remainingDuration }) });
    if (remainingDuration === 0) endZone(fight, zone, 'expired');
  }
}

export function dismissZone(
  fight: Fight,
  caster: Combatant,
  zoneInstanceId: string,
): TacticsRefusal | undefined {
  const { zones } = fight.known.state;
  const zone = zones.find(({ id }) => id === zoneInstanceId);
  if (!zone) {
    const hint = suggestName(
      zoneInstanceId,
      zones.map(({ id }) => id),
    );
    return new Refusal('unknown-zone', `there is no active zone "${zoneInstanceId}"${hint}`);
  }
  if (zone.casterId !== caster.id) {
    return new Refusal(
      'not-your-zone',
      `${zone.id} was cast by ${zone.casterId || (zone.teamId ? 'someone unseen' : 'nobody')}`,
    );
  }
  endZone(fight, fight.state.zones.find(({ id }) => id === zone.id) ?? zone, 'dismissed');
  return undefined;
}

function endZone(fight: Fight, zone: Zone, reason: EventData<'ZoneExpired'>['reason']): void {
  const inside = fight.state.combatants.filter(({ zoneInstanceIds }) => zoneInstanceIds.includes(zone.id));
  const by = fight.sightings && witnessesOf(fight.state, zone, inside);
  fight.emit({ type: 'ZoneExpired', data: extended(zoneFields(zone), { reason, ...(by && { by }) }) });
  for (const combatant of inside) removeSpentStatuses(fight, combatant, 'zone');
}
