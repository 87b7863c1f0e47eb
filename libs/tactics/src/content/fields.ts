import { z } from 'zod';
import { contentIdSchema } from '@skald/engine/rules';
import { TACTICS_LIMITS } from '../limits';

export const nameSchema = z.string().min(1).max(TACTICS_LIMITS.nameLength);
export const proseSchema = z.string().max(2000).default('');
export const colorSchema = z.string().max(32).default('white');

/** What most entries have, for people to read. */
export const labelFields = {
  name: nameSchema,
  description: proseSchema,
  icon: z.string().max(256).optional(),
};

export const sortOrderSchema = z.int().min(-1_000_000).max(1_000_000).default(0);
export const weightSchema = z.int().min(0).max(100_000);
export const healthSchema = z.int().min(1).max(TACTICS_LIMITS.health);
export const statSchema = z.int().min(0).max(TACTICS_LIMITS.stat);
export const modifierSchema = z.int().min(-TACTICS_LIMITS.stat).max(TACTICS_LIMITS.stat);
export const speedSchema = z.int().min(0).max(TACTICS_LIMITS.speed);
export const rangeSchema = z.int().min(1).max(TACTICS_LIMITS.range);
export const levelSchema = z.int().min(1).max(TACTICS_LIMITS.level);
export const turnsSchema = z.int().min(1).max(1000);

export function idListSchema(most: number): z.ZodDefault<z.ZodArray<typeof contentIdSchema>> {
  return z.array(contentIdSchema).max(most).default([]);
}

function decimalSchema(most: number, decimals: number): z.ZodNumber {
  return z
    .number()
    .min(0)
    .max(most)
    .refine((value) => Number(value.toFixed(decimals)) === value, `must have at most ${decimals} decimals`);
}

export const multiplierSchema = decimalSchema(100, 3);
export const chanceSchema = decimalSchema(1, 6);

export const shareSchema = decimalSchema(1, 3);
const wholePercentSchema = z.int({
  error: ({ input }) =>
    typeof input === 'number' && Math.abs(input) < 1 && !Number.isInteger(input)
      ? `must be a whole number, not ${input}: it is a percentage, so half is 50`
      : undefined,
});
export const percentSchema = wholePercentSchema.min(0).max(100);

export const statusCategorySchema = z.enum(['buff', 'debuff']);

export const affectedSchema = z.enum(['enemies', 'allies', 'everyone']);
export type Affected = z.infer<typeof affectedSchema>;

export const resistancesSchema = z
  .record(contentIdSchema, wholePercentSchema.min(-100).max(100))
  .describe('Percent by damage type: 100 is immune, and -100 takes double');

export const statChangesSchema = z.strictObject({
  attack: modifierSchema.default(0),
  defense: modifierSchema.default(0),
  might: modifierSchema.default(0),
  finesse: modifierSchema.default(0),
  speed: z.int().min(-TACTICS_LIMITS.speed).max(TACTICS_LIMITS.speed).default(0),
});
export type Stat = keyof z.infer<typeof statChangesSchema>;

export const savingThrowSchema = z.strictObject({
  difficulty: statSchema.describe('What the d20 and the stat must reach'),
  stat: statChangesSchema.keyof().optional(),
});
export type SavingThrow = z.infer<typeof savingThrowSchema>;

/** For a field that only some entries need. */
export function requireField(context: z.RefinementCtx, field: string, when: string): void {
  context.addIssue({ code: 'custom', path: [field], message: `is required ${when}` });
}

export function rejectField(context: z.RefinementCtx, field: string, message: string): void {
  context.addIssue({ code: 'custom', path: [field], message });
}
