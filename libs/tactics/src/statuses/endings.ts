import type { EventData } from '../battle/events';
import type { Fight } from '../battle/fight';
import { findCombatant, isStanding } from '../battle/roster';
import type { ActiveStatus, Combatant } from '../battle/state';
import type { StatusDefinition } from './definition';
import { rollSavingThrow } from './saving-throw';

export function isHeld({ zoneInstanceIds, heldByAura }: ActiveStatus): boolean {
  return zoneInstanceIds.length > 0 || heldByAura === true;
}

/** Ends the statuses that match. One that a zone or an aura holds stays. */
export function removeStatuses(
  fight: Fight,
  bearer: Combatant,
  reason: EventData<'StatusRemoved'>['reason'],
  matches: (definition: StatusDefinition, status: ActiveStatus) => boolean | undefined,
): void {
  for (const status of bearer.statuses) {
    const { statusId } = status;
    if (!isHeld(status) && matches(fight.content.statuses.get(statusId), status)) {
      fight.emit({ type: 'StatusRemoved', data: { targetId: bearer.id, statusId, reason } });
    }
  }
}

/** Ends the statuses that have neither time left nor anything to hold them. */
export function removeSpentStatuses(
  fight: Fight,
  bearer: Combatant,
  reason: 'expired' | 'zone' | 'aura',
): void {
  removeStatuses(fight, bearer, reason, (_, { remainingDuration }) => remainingDuration === 0);
}

export function saveAgainstStatuses(fight: Fight, bearer: Combatant): void {
  removeStatuses(fight, bearer, 'saved', ({ id, endsOnSave }, { actorId, teamId }) => {
    if (!endsOnSave || !fight.hasRoomToChain()) return false;
    return rollSavingThrow(
      fight,
      { source: 'status', sourceId: id, actorId, teamId },
      bearer,
      endsOnSave,
      id,
    );
  });
}

export function endSourcelessStatuses(fight: Fight): void {
  const { state } = fight;
  for (const bearer of state.combatants) {
    if (bearer.statuses.length === 0) continue;
    removeStatuses(fight, bearer, 'source-gone', ({ endsWithSource }, { actorId }) => {
      const source = endsWithSource ? findCombatant(state, actorId) : undefined;
      return source && !isStanding(source) && fight.hasRoomToChain();
    });
  }
}
