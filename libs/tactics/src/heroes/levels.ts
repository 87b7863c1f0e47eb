import type { TacticsContent } from '../content/content';
import type { ClassDefinition } from './definition';

export function levelForExperience(content: TacticsContent, experience: number): number {
  return content.levels.findLast((entry) => entry.experience <= experience)?.level ?? 1;
}

/** The total experience at which the level after `level` is reached; null at the top of the table. */
export function nextLevelAt(content: TacticsContent, level: number): number | null {
  return content.levels[level]?.experience ?? null;
}

export function maxHealthAt({ baseHealth, healthPerLevel }: ClassDefinition, level: number): number {
  return baseHealth + healthPerLevel * (level - 1);
}

export function abilityIdsAt({ abilityIds, unlocks }: ClassDefinition, level: number): string[] {
  const unlocked = unlocks.filter((unlock) => unlock.level <= level).map(({ abilityId }) => abilityId);
  return [...new Set([...abilityIds, ...unlocked])];
}
