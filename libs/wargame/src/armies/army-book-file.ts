import { z } from 'zod';
import { WARGAME_LIMITS } from '../limits';
import { nameSchema } from '../rules/rule-name';
import { loadoutSchema, maybeWholeSchema, rowSchema } from './army-forge-file';
import { cleanName } from './army-forge-outfit';

// The parts of an Army Forge book that matter here.

const unitSchema = rowSchema
  .pick({ name: true, size: true, quality: true, defense: true, cost: true, rules: true, specialRules: true })
  .extend({ weapons: loadoutSchema, items: loadoutSchema.nullish() });
export type BookUnit = z.infer<typeof unitSchema>;

// A fault in anything but its name costs only that spell, so the rest is checked as the spell is read.
const spellSchema = z.looseObject({ name: z.string().transform(cleanName).pipe(nameSchema) });
export type BookSpell = z.infer<typeof spellSchema>;

export const armyBookFileSchema = z.object({
  name: z.string().nullish(),
  units: z.array(unitSchema).min(1).max(WARGAME_LIMITS.unitsPerSide),
  spells: z.array(spellSchema).max(WARGAME_LIMITS.spells).nullish(),
});
export type ArmyBookFile = z.infer<typeof armyBookFileSchema>;

/** One of the templates that Army Forge writes a spell's text from, with what fills its blanks. */
const templateSchema = z.object({
  id: z.string(),
  parameters: z.array(z.object({ name: z.string(), value: z.unknown().optional() })),
});
export type SpellTemplate = z.infer<typeof templateSchema>;

export const generatedSpellSchema = z.object({
  threshold: maybeWholeSchema.pipe(z.int().min(1)),
  /** The printed text. */
  effect: z.string().nullish(),
  generation: z.object({ assignment: templateSchema, effect: templateSchema }),
});
