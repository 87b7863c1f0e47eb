import { isBelowHalfHealth } from '../battle/roster';
import type { Combatant } from '../battle/state';
import { statusOn } from '../statuses/modifiers';
import type { Requirement } from './requirement-definition';

export function isMet(requirement: Requirement, user: Combatant, target: Combatant | undefined): boolean {
  if (requirement.name === 'userHasStatus') return statusOn(user, requirement.statusId) !== undefined;
  if (!target) return false;
  if (requirement.name === 'targetBelowHalfHealth') return isBelowHalfHealth(target);
  return statusOn(target, requirement.statusId) !== undefined;
}
