import { z } from 'zod';
import { contentIdSchema, LIMITS } from '@skald/engine/rules';
import { chanceSchema, percentSchema } from '../content/fields';
import { withoutUndefined } from '../content/references';
import type { References } from '../content/references';
import { TACTICS_LIMITS } from '../limits';

const descriptionSchema = z
  .strictObject({
    healthAtMost: percentSchema,
    healthAtLeast: percentSchema,
    hasStatus: contentIdSchema,
    lacksStatus: contentIdSchema,
    tag: contentIdSchema,
    flanked: z.boolean().describe('Two or more of its enemies are beside it'),
  })
  .partial()
  .meta({ id: 'TacticsCombatantCondition' });
export type Description = z.infer<typeof descriptionSchema>;

const cellsSchema = z.int().min(0).max(TACTICS_LIMITS.gridSide);

export const conditionSchema = z
  .strictObject({
    self: descriptionSchema,
    target: descriptionSchema,
    within: cellsSchema.describe('The two are at most this many cells apart'),
    movedAtLeast: cellsSchema.describe('The cells that the bearer has moved in this turn'),
    melee: z.boolean(),
    critical: z.boolean(),
    damageType: contentIdSchema,
    abilityId: contentIdSchema,
    roundAtLeast: z.int().min(1).max(LIMITS.rounds),
    chance: chanceSchema.describe('Rolled only when all the rest holds'),
  })
  .partial()
  .meta({ id: 'TacticsCondition', description: 'All of its parts must hold' });
export type Condition = z.infer<typeof conditionSchema>;

/** Such a condition depends on the whole board. */
export function asksOfFlanks({ self, target }: Condition = {}): boolean {
  return (self?.flanked ?? target?.flanked) !== undefined;
}

/** Anything that takes an `if`, with that resolved. A part that can never hold is kept, since leaving it out would make it hold always. */
export function resolveIf<Guarded extends { if?: Condition | undefined }>(
  guarded: Guarded,
  references: References,
): Guarded {
  const condition = guarded.if;
  if (!condition) return guarded;
  const within = references.at('if');
  for (const who of ['self', 'target'] as const) checkDescription(condition[who] ?? {}, within.at(who));
  within.at('abilityId').optional('ability', condition.abilityId, 'it never holds');
  const damageType = within.at('damageType').optionalDamageType(condition.damageType);
  return { ...guarded, if: withoutUndefined({ ...condition, damageType }) };
}

function checkDescription(description: Description, references: References): void {
  const { healthAtMost = 100, healthAtLeast = 0, hasStatus, lacksStatus, tag } = description;
  if (healthAtLeast > healthAtMost) {
    references.at('healthAtLeast').warn('is over healthAtMost, so it never holds');
  }
  references.at('hasStatus').optional('status', hasStatus, 'it never holds');
  references.at('lacksStatus').optional('status', lacksStatus, 'it always holds');
  references.at('tag').optional('tag', tag, 'it never holds');
}
