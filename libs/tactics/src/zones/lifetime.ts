import { Refusal, suggestName } from '@skald/engine/rules';
import type { EventData } from '../battle/events';
import type { Fight } from '../battle/fight';
import type { TacticsRefusal } from '../battle/refusals';
import { isStanding } from '../battle/roster';
import type { Combatant, Zone } from '../battle/state';
import type { Cell } from '../grid/grid';
import { cellsOf } from '../grid/shapes';
import type { Direction } from '../grid/shapes';
import { TACTICS_LIMITS } from '../limits';
import { removeSpentStatuses } from '../statuses/statuses';
import { enterZone, zoneFields } from './presence';

export function createZone(
  fight: Fight,
  caster: Combatant,
  zoneId: string,
  center: Cell,
  direction: Direction,
): void {
  if (!fight.hasRoom()) return;
  const { state } = fight;
  const own = state.zones.filter(({ casterId }) => casterId === caster.id);
  const isFull =
    own.length >= TACTICS_LIMITS.zonesPerCaster || state.zones.length >= TACTICS_LIMITS.zonesPerBattle;
  const oldest = own[0] ?? state.zones[0];
  if (isFull && oldest) endZone(fight, oldest, 'replaced');

  const { effectType, shape, radius, duration } = fight.content.zones.get(zoneId);
  const footprint = { shape, radius, center, direction };
  const id = `zone-${state.zonesCreated + 1}`;
  const zone = {
    zoneId,
    casterId: caster.id,
    teamId: caster.teamId,
    effectType,
    ...footprint,
    cells: cellsOf(state.grid, footprint),
    remainingDuration: duration,
  };
  fight.emit({ type: 'ZoneCreated', data: { zoneInstanceId: id, ...zone } });
  const created: Zone = { id, ...zone };
  for (const combatant of state.combatants) if (isStanding(combatant)) enterZone(fight, created, combatant);
}

export function ageZones(fight: Fight, caster: Combatant): void {
  for (const zone of fight.state.zones) {
    if (zone.casterId !== caster.id || !fight.hasRoom()) continue;
    const remainingDuration = zone.remainingDuration - 1;
    fight.emit({ type: 'ZoneAged', data: { ...zoneFields(zone), remainingDuration } });
    if (remainingDuration === 0) endZone(fight, zone, 'expired');
  }
}

export function dismissZone(
  fight: Fight,
  caster: Combatant,
  zoneInstanceId: string,
): TacticsRefusal | undefined {
  const { zones } = fight.state;
  const zone = zones.find(({ id }) => id === zoneInstanceId);
  if (!zone) {
    const hint = suggestName(
      zoneInstanceId,
      zones.map(({ id }) => id),
    );
    return new Refusal('unknown-zone', `there is no active zone "${zoneInstanceId}"${hint}`);
  }
  if (zone.casterId !== caster.id) {
    return new Refusal('not-your-zone', `${zone.id} was cast by ${zone.casterId}`);
  }
  endZone(fight, zone, 'dismissed');
  return undefined;
}

function endZone(fight: Fight, zone: Zone, reason: EventData<'ZoneExpired'>['reason']): void {
  const inside = fight.state.combatants.filter(({ zoneInstanceIds }) => zoneInstanceIds.includes(zone.id));
  fight.emit({ type: 'ZoneExpired', data: { ...zoneFields(zone), reason } });
  for (const combatant of inside) removeSpentStatuses(fight, combatant, 'zone');
}
