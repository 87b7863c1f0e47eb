import type { Board } from '../battle/board';
import type { Combatant } from '../battle/state';
import type { Feature, TacticsContent } from '../content/content';

const NONE: Feature[] = [];

/** All that gives a combatant triggers or passives: its class or kind, its traits, what it wears, then its statuses. */
export function featuresOf({ features }: TacticsContent, bearer: Combatant): readonly Feature[] {
  const { monsterId, classId, traitIds, statuses } = bearer;
  let found = NONE;
  // Every command asks this of everyone, so it makes no lookup that must come to nothing.
  if (monsterId !== null) found = including(found, features.monster.get(monsterId));
  else if (features.class.size > 0) found = including(found, features.class.get(classId ?? ''));
  if (traitIds.length > 0) for (const id of traitIds) found = including(found, features.trait.get(id));
  if (monsterId === null) {
    const { weapon, offHand, head, body, trinket } = bearer.equipment;
    if (weapon !== undefined) found = including(found, features.item.get(weapon));
    if (offHand !== undefined) found = including(found, features.item.get(offHand));
    if (head !== undefined) found = including(found, features.item.get(head));
    if (body !== undefined) found = including(found, features.item.get(body));
    if (trinket !== undefined) found = including(found, features.item.get(trinket));
  }
  if (statuses.length === 0 || features.status.size === 0) return found;
  for (const { statusId } of statuses) found = including(found, features.status.get(statusId));
  return found;
}

/** Most combatants have no feature, and every blow asks, so nothing is allocated for those. */
function including(found: Feature[], feature: Feature | undefined): Feature[] {
  if (!feature) return found;
  if (found === NONE) return [feature];
  found.push(feature);
  return found;
}

export function hasAnyoneFeatures({ state, content }: Board): boolean {
  for (const combatant of state.combatants) if (featuresOf(content, combatant) !== NONE) return true;
  return false;
}

export function isImmune(content: TacticsContent, bearer: Combatant, statusId: string): boolean {
  return featuresOf(content, bearer).some(({ statusImmunities }) => statusImmunities?.includes(statusId));
}

/** Its own abilities, and those that it is granted for now. */
export function knownAbilityIds(content: TacticsContent, user: Combatant): readonly string[] {
  let ids = user.abilityIds;
  for (const { grantsAbilityIds } of featuresOf(content, user)) {
    if (grantsAbilityIds) ids = [...new Set([...ids, ...grantsAbilityIds])];
  }
  return ids;
}
