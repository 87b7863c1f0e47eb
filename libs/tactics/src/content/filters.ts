import { abilityIdsAt } from '../heroes/levels';
import type { TacticsContent } from './content';

/** `classId` keeps the abilities that a class learns at any level, the zones that those create, and its combos. */
export function matchesFilter(
  content: TacticsContent,
  kind: string,
  id: string,
  { name, value: classId }: { name: string; value: string },
): boolean | undefined {
  if (name !== 'classId') return undefined;
  const heroClass = content.classes.find(classId);
  const learned = heroClass ? abilityIdsAt(heroClass, Infinity) : [];
  switch (kind) {
    case 'abilities':
      return learned.includes(id);
    case 'zones':
      return learned.some((abilityId) =>
        content.abilities.get(abilityId).effects.some((effect) => 'zoneId' in effect && effect.zoneId === id),
      );
    case 'combos': {
      const { requiredClassIds } = content.combos.get(id);
      return requiredClassIds.length === 0 ? heroClass !== undefined : requiredClassIds.includes(classId);
    }
    default:
      return undefined;
  }
}
