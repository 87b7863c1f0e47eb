import { isBelowHalfHealth } from '../battle/roster';
import type { Combatant } from '../battle/state';
import { statusOn } from '../statuses/modifiers';
import type { Condition } from './condition-definition';

export function conditionHolds(
  condition: Condition,
  user: Combatant,
  target: Combatant | undefined,
): boolean {
  if (condition.name === 'userHasStatus') return statusOn(user, condition.statusId) !== undefined;
  if (!target) return false;
  if (condition.name === 'targetBelowHalfHealth') return isBelowHalfHealth(target);
  return statusOn(target, condition.statusId) !== undefined;
}
