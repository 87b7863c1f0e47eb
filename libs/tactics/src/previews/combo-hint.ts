import type { ComboProgress } from '../battle/state';
import type { TacticsContent } from '../content/content';

/** Whom the next step of a combo has to be aimed at: a combatant, anyone but that one, or its own user. */
export type NextTarget = Readonly<{ kind: 'same' | 'other'; id: string } | { kind: 'self' | 'any' }>;

export function nextTargetOf(
  content: TacticsContent,
  { comboId, step, targetId: id }: ComboProgress,
): NextTarget {
  const requirement = content.combos.get(comboId).steps[step]?.targetRequirement ?? 'any';
  if (requirement === 'any' || requirement === 'self') return { kind: requirement };
  return id === null ? { kind: 'any' } : { kind: requirement === 'sameTarget' ? 'same' : 'other', id };
}
