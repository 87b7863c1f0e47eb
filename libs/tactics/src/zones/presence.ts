import type { Board, Fight } from '../battle/fight';
import { isStanding } from '../battle/roster';
import type { Combatant, Zone } from '../battle/state';
import type { Cause } from '../damage/cause';
import { dealDamage, heal } from '../damage/damage';
import type { Cell } from '../grid/grid';
import { covers } from '../grid/shapes';
import { applyStatus, applyUntilTurnEnds, holdStatus, removeSpentStatuses } from '../statuses/statuses';
import { influenceOf } from './influence';

/** The fields by which an event names a zone. */
export function zoneFields({ id, zoneId, casterId }: Zone): {
  zoneInstanceId: string;
  zoneId: string;
  casterId: string;
} {
  return { zoneInstanceId: id, zoneId, casterId };
}

function causeOf({ zoneId, casterId, teamId }: Zone): Cause {
  return { source: 'zone', sourceId: zoneId, actorId: casterId, teamId };
}

function holdsItsStatus({ effectType }: Zone): boolean {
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
    if (visitor.zoneInstanceIds.includes(zone.id) && !covers(zone, x, y)) {
      fight.emit({ type: 'ZoneExited', data: { ...zoneFields(zone), targetId: visitor.id } });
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
  fight.emit({ type: 'ZoneEntered', data: { ...zoneFields(zone), targetId: visitor.id } });
  if (influence.statusId !== undefined && holdsItsStatus(zone)) {
    holdStatus(fight, causeOf(zone), visitor, influence.statusId, zone.id);
  }
}

/**
 * Lets zones act on the active combatant: those that it is in, that have not acted in this turn and that are not
 * among `exceptIds`. Returns whether one of them caught it, which stops a move.
 */
export function tickZones(fight: Fight, visitor: Combatant, exceptIds: readonly string[] = []): boolean {
  const { state } = fight;
  let isCaught = false;
  for (const zone of state.zones) {
    const isDue = !state.tickedZoneIds.includes(zone.id) && !exceptIds.includes(zone.id);
    if (isDue && visitor.zoneInstanceIds.includes(zone.id) && tick(fight, zone, visitor)) isCaught = true;
  }
  return isCaught;
}

/** For a combatant that has just moved. Returns whether a zone caught it. */
export function arrive(fight: Fight, visitor: Combatant): boolean {
  const wasIn = visitor.zoneInstanceIds;
  enterZones(fight, visitor);
  return tickZones(fight, visitor, wasIn);
}

function tick(fight: Fight, zone: Zone, visitor: Combatant): boolean {
  const { content } = fight;
  const { damage, healing, statusId } = influenceOf(content, zone, visitor) ?? {};
  const { damageType, saveDifficulty } = content.zones.get(zone.zoneId);
  const cause = causeOf(zone);
  fight.emit({ type: 'ZoneTicked', data: { ...zoneFields(zone), targetId: visitor.id } });

  if (damage !== undefined) dealDamage(fight, cause, visitor, content.dice(damage), damageType);
  if (!isStanding(visitor)) return false;
  if (healing !== undefined) heal(fight, cause, visitor, content.dice(healing));
  if (statusId === undefined || holdsItsStatus(zone)) return false;
  if (zone.effectType !== 'Terrain') {
    applyStatus(fight, cause, visitor, { statusId });
    return false;
  }
  if (!fight.hasRoom() || rollSave(fight, zone, visitor, saveDifficulty)) return false;
  return applyUntilTurnEnds(fight, cause, visitor, statusId);
}

function rollSave(fight: Fight, zone: Zone, visitor: Combatant, needed: number): boolean {
  const bonus = visitor.initiativeModifier;
  const saves = (face: number): boolean => face + bonus >= needed;
  const roll = fight.rolls.d20(saves);
  const saved = saves(roll);
  fight.emit({
    type: 'SaveRolled',
    data: { ...zoneFields(zone), targetId: visitor.id, roll, bonus, needed, saved },
  });
  return saved;
}
