import { z } from 'zod';
import type { TacticsContent } from '../content/content';
import { maxHealthAt, nextLevelAt } from '../heroes/levels';
import { belongingsSchema } from '../items/belongings';
import { equipmentSchema } from '../items/equipment';
import type { Character } from './character';

export const characterSheetSchema = z.object({
  name: z.string(),
  classId: z.string(),
  metadata: z.record(z.string(), z.string()),
  level: z.int(),
  experience: z.int(),
  nextLevelAt: z.int().nullable().describe('The total experience for the next level; null at the last'),
  maxHealth: z.int().nullable().describe('Null if the content no longer has its class'),
  ...belongingsSchema.shape,
  equipment: equipmentSchema,
  battleId: z.string().nullable().describe('The battle that it is reserved for'),
});
export type CharacterSheet = z.infer<typeof characterSheetSchema>;

export function sheetOf(character: Character, content: TacticsContent): CharacterSheet {
  const { name, classId, metadata, level, experience, currency, items, equipment, battleId } = character;
  const heroClass = content.classes.find(classId);
  const maxHealth = heroClass ? maxHealthAt(heroClass, level) : null;
  return {
    name,
    classId,
    metadata,
    level,
    experience,
    nextLevelAt: nextLevelAt(content, level),
    maxHealth,
    currency,
    items,
    equipment,
    battleId,
  };
}
