import { z } from 'zod';
import { contentIdSchema, diceNotationSchema } from '@skald/engine/rules';
import { chanceSchema, requireField, turnsSchema } from '../content/fields';
import { withoutUndefined } from '../content/references';
import type { References } from '../content/references';
import { TACTICS_LIMITS } from '../limits';
import { statusCategorySchema } from '../statuses/definition';

const on = z.enum(['target', 'self']).default('target').describe('`self` is the user, hit or miss');

const damageEffectSchema = z
  .strictObject({
    type: z.literal('damage'),
    on,
    dice: diceNotationSchema.optional(),
    addsWeapon: z.boolean().default(false).describe("Adds the damage of the user's plain attack"),
    damageType: contentIdSchema
      .optional()
      .describe("By default the weapon's if it is added, else `physical`"),
  })
  .superRefine(({ dice, addsWeapon }, context) => {
    if (dice === undefined && !addsWeapon) requireField(context, 'dice', 'unless addsWeapon is true');
  });
export type DamageEffect = z.infer<typeof damageEffectSchema>;

const effectSchema = z
  .discriminatedUnion('type', [
    damageEffectSchema,
    z.strictObject({ type: z.literal('heal'), on, dice: diceNotationSchema }),
    z.strictObject({
      type: z.literal('apply-status'),
      on,
      statusId: contentIdSchema,
      duration: turnsSchema.optional().describe("In place of the status's own"),
      chance: chanceSchema.default(1),
    }),
    z
      .strictObject({
        type: z.literal('remove-status'),
        on,
        statusId: contentIdSchema.optional(),
        category: statusCategorySchema.optional().describe('Removes every status of this category'),
      })
      .superRefine(({ statusId, category }, context) => {
        if ((statusId ?? category) === undefined) {
          requireField(context, 'statusId', 'unless category is given');
        }
      }),
    z.strictObject({ type: z.literal('create-zone'), zoneId: contentIdSchema }),
    z
      .strictObject({ type: z.literal('move-user') })
      .describe('Leaps to the chosen cell, or to beside the target'),
  ])
  .meta({ id: 'TacticsEffect' });
export type Effect = z.infer<typeof effectSchema>;
/** An effect that lands on a combatant, rather than on the board. */
export type CombatantEffect = Extract<Effect, { on: string }>;

export const effectsSchema = z
  .array(effectSchema)
  .max(TACTICS_LIMITS.effects)
  .superRefine((effects, context) => {
    for (const type of ['create-zone', 'move-user']) {
      if (effects.filter((effect) => effect.type === type).length > 1) {
        context.addIssue({ code: 'custom', message: `may hold only one ${type}` });
      }
    }
  });

export function landsOn(effect: Effect, on: CombatantEffect['on']): effect is CombatantEffect {
  return 'on' in effect && effect.on === on;
}

export function resolveEffects(effects: readonly Effect[], references: References): Effect[] {
  return effects.flatMap((effect, i) => resolveEffect(effect, references.at(i)) ?? []);
}

function resolveEffect(effect: Effect, references: References): Effect | undefined {
  const leftOut = 'the effect is left out';
  switch (effect.type) {
    case 'damage':
      return withoutUndefined({
        ...effect,
        damageType: references.at('damageType').optionalDamageType(effect.damageType),
      });
    case 'apply-status':
    case 'remove-status':
      if (effect.statusId === undefined) return effect;
      return references.at('statusId').defines('status', effect.statusId, leftOut) ? effect : undefined;
    case 'create-zone':
      return references.at('zoneId').defines('zone', effect.zoneId, leftOut) ? effect : undefined;
    case 'heal':
    case 'move-user':
      return effect;
  }
}
