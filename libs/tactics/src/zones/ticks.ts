import { extended } from '@skald/engine/rules';
import type { EventData } from '../battle/events';
import type { Fight } from '../battle/fight';
import { isStanding } from '../battle/roster';
import { NOBODY } from '../battle/state';
import type { Combatant, Zone } from '../battle/state';
import type { Cause } from '../damage/cause';
import { inflict, rollDamage } from '../damage/damage';
import { healingOf } from '../damage/healing';
import { applyStatus, applyUntilTurnEnds, resistsByImmunity } from '../statuses/statuses';
import { influenceOf } from './influence';
import { causeOf, enterZones, holdsItsStatus, zoneFields } from './presence';

/** Whether a combatant is in a zone that may act on it. In its own turn each acts only once. */
export function isDue(fight: Fight, { id }: Zone, visitor: Combatant): boolean {
  return (
    visitor.zoneInstanceIds.includes(id) &&
    !(fight.isTakingTurn(visitor) && fight.state.tickedZoneIds.includes(id))
  );
}

/**
 * For a combatant that has just moved: the zones that it has entered act on it. Returns whether one of them caught it,
 * which stops a move. Whoever pushed it there answers for what a hazard does.
 */
export function arrive(fight: Fight, visitor: Combatant, pusher?: Combatant): boolean {
  const wasIn = visitor.zoneInstanceIds;
  enterZones(fight, visitor);
  let isCaught = false;
  for (const zone of fight.state.zones) {
    if (!wasIn.includes(zone.id) && isDue(fight, zone, visitor) && tickZone(fight, zone, visitor, pusher)) {
      isCaught = true;
    }
  }
  return isCaught;
}

export function allowsSave({ effectType }: Zone): boolean {
  return effectType === 'Terrain';
}

/** Returns whether the zone caught its visitor. */
export function tickZone(fight: Fight, zone: Zone, visitor: Combatant, pusher?: Combatant): boolean {
  if (zone.casterId === NOBODY) fight.bound();
  if (!fight.hasRoom()) return false;
  const { content } = fight;
  const { statusId } = influenceOf(content, zone, visitor) ?? {};
  const cause =
    pusher && zone.casterId === NOBODY
      ? extended(causeOf(zone), { actorId: pusher.id, teamId: pusher.teamId })
      : causeOf(zone);
  hurtAndHeal(fight, zone, visitor, cause);

  if (!isStanding(visitor) || statusId === undefined || holdsItsStatus(zone)) return false;
  if (!allowsSave(zone)) {
    applyStatus(fight, cause, visitor, { statusId });
    return false;
  }
  if (!fight.hasRoom() || resistsByImmunity(fight, cause, visitor, statusId)) return false;
  return !rollSave(fight, zone, visitor) && applyUntilTurnEnds(fight, cause, visitor, statusId);
}

/** Both are rolled first, so that `ZoneTicked` can give them. */
function hurtAndHeal(fight: Fight, zone: Zone, visitor: Combatant, blamed: Cause): void {
  const { content } = fight;
  const { itemisesZoneTicks } = content.switches;
  const influence = influenceOf(content, zone, visitor);
  const cause = itemisesZoneTicks ? extended(blamed, { zoneInstanceId: zone.id }) : blamed;
  const { damageType } = content.zones.get(zone.zoneId);
  const damage =
    influence?.damage !== undefined && fight.hasRoom()
      ? rollDamage(fight, cause, visitor, content.dice(influence.damage), damageType)
      : undefined;
  const { health } = damage ?? visitor;
  const healing =
    influence?.healing !== undefined && health > 0 && fight.hasRoom()
      ? healingOf(
          cause,
          { id: visitor.id, maxHealth: visitor.maxHealth, health },
          fight.rolls.total(content.dice(influence.healing)),
        )
      : undefined;

  const data: EventData<'ZoneTicked'> = extended(zoneFields(zone), { targetId: visitor.id });
  if (itemisesZoneTicks && damage) data.damage = damage.amount;
  if (itemisesZoneTicks && healing) data.healing = healing.amount;
  fight.emit({ type: 'ZoneTicked', data });
  if (damage) inflict(fight, cause, visitor, damage);
  if (healing) fight.emit({ type: 'Healed', data: healing });
}

function rollSave(fight: Fight, zone: Zone, visitor: Combatant): boolean {
  const { saveDifficulty: needed } = fight.content.zones.get(zone.zoneId);
  const bonus = visitor.initiativeModifier;
  const saves = (face: number): boolean => face + bonus >= needed;
  const roll = fight.rolls.d20(saves);
  const saved = saves(roll);
  fight.emit({
    type: 'SaveRolled',
    data: extended(zoneFields(zone), { targetId: visitor.id, roll, bonus, needed, saved }),
  });
  return saved;
}
