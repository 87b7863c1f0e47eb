import type { Unit } from '../battle/state';
import { WARGAME_LIMITS } from '../limits';
import type { Effect } from '../rules/traits';
import type { Phase } from '../rules/vocabulary';
import type { Play } from '../types';

// Rules that spells and powers give. Some last a round; the others, and marks, until they first apply.

export type Tenure = 'round' | 'first-use' | 'mark';

/** Whether giving the unit this rule would change nothing, or be more than it can hold. */
export function hasGift({ grantedRules, pendingRules, marks }: Unit, rule: string, tenure: Tenure): boolean {
  if (tenure === 'round') return grantedRules.includes(rule);
  const held = tenure === 'mark' ? marks : pendingRules;
  return held.includes(rule) || held.length >= WARGAME_LIMITS.giftsPerUnit;
}

export function give(play: Play, unit: Unit, rule: string, tenure: Tenure): void {
  if (hasGift(unit, rule, tenure)) return;
  const data = { unitId: unit.id, rule };
  if (tenure === 'mark') play.emit({ type: 'UnitMarked', data });
  else play.emit({ type: 'RuleGranted', data: tenure === 'round' ? data : { ...data, until: tenure } });
}

/**
 * Takes away the unit's pending rules, or the marks on it, that stand for any of the effects that have just applied.
 * With `phase`, one that is kept to another phase stays: the effect came from the unit's own rule of that name.
 */
export function spendGifts(
  play: Play,
  unit: Unit,
  applied: () => readonly (Pick<Effect, 'rule'> | undefined)[],
  list: 'pendingRules' | 'marks' = 'pendingRules',
  phase?: Phase,
): void {
  if (unit[list].length === 0) return;
  const { rulebook } = play.content;
  const names = new Set(applied().map((effect) => effect?.rule));
  for (const rule of unit[list]) {
    const hasApplied = rulebook
      .withGranted(rulebook.findAll([rule]), undefined)
      .some((held) => names.has(held.rule.name) && (phase === undefined || held.phases.includes(phase)));
    if (hasApplied) {
      play.emit({ type: 'GiftSpent', data: { unitId: unit.id, rule, isMark: list === 'marks' } });
    }
  }
}
