import { extended } from '@skald/engine/rules';
import type { Board } from '../battle/board';
import type { Fight } from '../battle/fight';
import type { Combatant, Zone } from '../battle/state';
import type { Cause } from '../damage/cause';
import type { Cell } from '../grid/grid';
import { covers } from '../grid/shapes';
import { removeSpentStatuses } from '../statuses/endings';
import { holdStatus } from '../statuses/statuses';
import { influenceOf } from './influence';

/** The fields by which an event names a zone. */
export function zoneFields({ id, zoneId, casterId }: Zone): {
  zoneInstanceId: string;
  zoneId: string;
  casterId: string;
} {
  return { zoneInstanceId: id, zoneId, casterId };
}

export function causeOf({ zoneId, casterId, teamId }: Zone): Cause {
  return { source: 'zone', sourceId: zoneId, actorId: casterId, teamId };
}

export function holdsItsStatus({ effectType }: Zone): boolean {
  return effectType === 'Buff' || effectType === 'Debuff' || effectType === 'Mixed';
}

/** Whether stepping to `cell` takes a combatant into or out of a zone that affects it. */
export function crossesZoneEdge({ state, content }: Board, walker: Combatant, { x, y }: Cell): boolean {
  return state.zones.some(
    (zone) =>
      covers(zone, x, y) !== walker.zoneInstanceIds.includes(zone.id) &&
      influenceOf(content, zone, walker) !== undefined,
  );
}

/** Brings the zones that a combatant is in up to date with where it stands. */
export function enterZones(fight: Fight, visitor: Combatant): void {
  const { x, y } = visitor.position;
  for (const zone of fight.state.zones) {
    if (!visitor.zoneInstanceIds.includes(zone.id)) continue;
    // A monster that has transformed may no longer be the zone's prey.
    if (!covers(zone, x, y) || !influenceOf(fight.content, zone, visitor)) {
      fight.emit({ type: 'ZoneExited', data: extended(zoneFields(zone), { targetId: visitor.id }) });
    }
  }
  for (const zone of fight.state.zones) enterZone(fight, zone, visitor);
  // Last, so that a status which the next zone holds too is never lost in between.
  removeSpentStatuses(fight, visitor, 'zone');
}

export function enterZone(fight: Fight, zone: Zone, visitor: Combatant): void {
  if (!covers(zone, visitor.position.x, visitor.position.y) || visitor.zoneInstanceIds.includes(zone.id)) {
    return;
  }
  const influence = influenceOf(fight.content, zone, visitor);
  if (!influence) return;
  fight.emit({ type: 'ZoneEntered', data: extended(zoneFields(zone), { targetId: visitor.id }) });
  if (influence.statusId !== undefined && holdsItsStatus(zone)) {
    holdStatus(fight, causeOf(zone), visitor, influence.statusId, zone.id);
  }
}
