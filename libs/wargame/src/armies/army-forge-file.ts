import { z } from 'zod';
import { WARGAME_LIMITS } from '../limits';

// The parts of Army Forge's export that matter here. Numbers come as strings too, and absent fields as null.

const wholeSchema = z.preprocess(
  (value) => (typeof value === 'string' && /^\s*[+-]?\d+[+"]?\s*$/.test(value) ? parseInt(value, 10) : value),
  z.int(),
);
const blankIsAbsent = (value: unknown): unknown => (value === '' ? undefined : value);
export const maybeWholeSchema = z.preprocess(blankIsAbsent, wholeSchema.nullish());
const referenceSchema = z.union([z.string(), z.number()]).nullish();
const MOST_ENTRIES = 200;

export const ruleSchema = z.object({
  name: z.string(),
  rating: z.union([z.string(), z.number()]).nullish(),
  count: maybeWholeSchema,
});
export type ForgeRule = z.infer<typeof ruleSchema>;

const rulesSchema = z.array(ruleSchema).max(MOST_ENTRIES).nullish();

const equipmentSchema = ruleSchema.extend({
  type: z.string().nullish(),
  range: maybeWholeSchema,
  attacks: maybeWholeSchema,
  specialRules: rulesSchema,
});

/** A weapon, a rule, or an item that holds more of them. */
export type ForgeGear = z.infer<typeof equipmentSchema> & { content?: ForgeGear[] | null | undefined };

function gearSchema(depth: number): z.ZodType<ForgeGear> {
  const content = depth === 0 ? z.array(z.never()) : z.array(gearSchema(depth - 1)).max(MOST_ENTRIES);
  return equipmentSchema.extend({ content: content.nullish() });
}

export const loadoutSchema = z.array(gearSchema(3)).max(MOST_ENTRIES);

const gainSchema = ruleSchema.extend({
  name: z.string().nullish(),
  type: z.string().nullish(),
  /** The later upgrades that build on it, or replace it. */
  dependencies: z.array(z.object({ variant: z.string().nullish(), count: maybeWholeSchema })).nullish(),
});

const optionSchema = z.object({
  label: z.string().nullish(),
  gains: z.array(gainSchema).max(MOST_ENTRIES).nullish(),
  cost: maybeWholeSchema,
  costs: z.array(z.object({ unitId: referenceSchema, cost: maybeWholeSchema })).nullish(),
});

const upgradeSchema = z.object({
  /** The heading under which the option was offered. */
  upgrade: z
    .object({ label: z.string().nullish(), affects: z.object({ type: z.string().nullish() }).nullish() })
    .nullish(),
  option: optionSchema,
});
export type ForgeUpgrade = z.infer<typeof upgradeSchema>;

export const rowSchema = z.object({
  id: referenceSchema,
  name: z.string(),
  customName: z.string().nullish(),
  size: wholeSchema,
  quality: wholeSchema,
  defense: wholeSchema,
  cost: wholeSchema,
  rules: rulesSchema,
  /** Where older exports keep a unit's rules. */
  specialRules: rulesSchema,
  loadout: loadoutSchema,
  selectedUpgrades: z.array(upgradeSchema).nullish(),
  xp: z.preprocess(blankIsAbsent, wholeSchema.pipe(z.int().min(0)).nullish()),
  traits: z
    .array(z.union([z.string(), ruleSchema]))
    .max(MOST_ENTRIES)
    .nullish(),
  selectionId: referenceSchema,
  joinToUnit: referenceSchema,
  combined: z.boolean().nullish(),
});
export type ForgeRow = z.infer<typeof rowSchema>;

export const armyForgeFileSchema = z.object({
  name: z.string().nullish(),
  listPoints: maybeWholeSchema,
  units: z
    .array(rowSchema)
    .min(1)
    .max(WARGAME_LIMITS.unitsPerSide * (WARGAME_LIMITS.heroesPerUnit + 2)),
});
export type ArmyForgeFile = z.infer<typeof armyForgeFileSchema>;
