import type { Combatant } from '../battle/state';
import type { Feature, TacticsContent } from '../content/content';

const NONE: Feature[] = [];

/** All that gives a combatant triggers or passives: its class or kind, its traits, what it wears, then its statuses. */
export function featuresOf({ features }: TacticsContent, bearer: Combatant): readonly Feature[] {
  const { monsterId, classId } = bearer;
  let found = including(
    NONE,
    monsterId === null ? features.class.get(classId ?? '') : features.monster.get(monsterId),
  );
  for (const id of bearer.traitIds) found = including(found, features.trait.get(id));
  if (monsterId === null) {
    const { weapon, offHand, head, body, trinket } = bearer.equipment;
    for (const id of [weapon, offHand, head, body, trinket]) {
      if (id !== undefined) found = including(found, features.item.get(id));
    }
  }
  for (const { statusId } of bearer.statuses) found = including(found, features.status.get(statusId));
  return found;
}

/** Most combatants have no feature, and every blow asks, so nothing is allocated for those. */
function including(found: Feature[], feature: Feature | undefined): Feature[] {
  if (!feature) return found;
  if (found === NONE) return [feature];
  found.push(feature);
  return found;
}

/** Whether `featuresOf` would find any on anyone. Every command asks, so this builds no list. */
export function anyHasFeatures({ features }: TacticsContent, combatants: readonly Combatant[]): boolean {
  for (const { monsterId, classId, traitIds, equipment, statuses } of combatants) {
    if (monsterId === null ? features.class.has(classId ?? '') : features.monster.has(monsterId)) return true;
    if (traitIds.length > 0 && traitIds.some((id) => features.trait.has(id))) return true;
    if (statuses.length > 0 && statuses.some(({ statusId }) => features.status.has(statusId))) return true;
    for (const slot in equipment) {
      if (features.item.has(equipment[slot as keyof typeof equipment] ?? '')) return true;
    }
  }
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
