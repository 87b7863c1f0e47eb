import type { Refusal } from '@skald/engine/rules';
import { combatantNames } from '@skald/tactics';
import { withNames } from '../named-text';
import { findCombatant } from './combatants';
import type { Battle } from './use-preview';

/** The rules' own words for a refusal, with names in place of the ids that they speak in. */
export function reasonOf(
  { state, content }: Battle,
  { detail }: Refusal,
  abilityName?: readonly [id: string, name: string],
): string {
  const statuses = findCombatant(state, state.activeId)?.statuses ?? [];
  const names = new Map([
    ...combatantNames(state),
    ...statuses.map(({ statusId }) => [statusId, content.statuses.get(statusId).name] as const),
    ...(abilityName ? [abilityName] : []),
  ]);
  return withNames(detail, names);
}
