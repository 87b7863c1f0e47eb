import { z } from 'zod';
import { contentIdSchema, parseDice } from '@skald/engine/rules';
import { isRefusal } from '../battle/refusals';
import { multiplierSchema, rejectField, requireField } from '../content/fields';
import { TACTICS_LIMITS } from '../limits';

const bonusTypeSchema = z.enum([
  'DamageMultiplier',
  'AreaEffect',
  'ExtraDamage',
  'ApplyStatus',
  'Heal',
  'ResetCooldown',
  'RefundResource',
]);

export const bonusSchema = z
  .strictObject({
    effectType: bonusTypeSchema,
    value: z
      .string()
      .max(1000)
      .optional()
      .describe('A multiplier, radius, dice, ability id or amount, by type'),
    damageType: contentIdSchema.optional(),
    statusEffectId: contentIdSchema.optional(),
    target: z
      .enum(['lastTarget', 'allHitTargets', 'self', 'area'])
      .optional()
      .describe('`self` by default for Heal, and `lastTarget` for the rest'),
  })
  .superRefine(({ effectType, value = '', statusEffectId }, context) => {
    if (effectType === 'ApplyStatus' && statusEffectId === undefined) {
      requireField(context, 'statusEffectId', 'for ApplyStatus');
    }
    if (value === '') {
      const needsValue = effectType !== 'ApplyStatus' && effectType !== 'RefundResource';
      if (needsValue) requireField(context, 'value', `for ${effectType}`);
      return;
    }
    const fault = faultOf(effectType, value);
    if (fault !== undefined) rejectField(context, 'value', fault);
  });
export type ComboBonus = z.infer<typeof bonusSchema>;

function faultOf(effectType: z.infer<typeof bonusTypeSchema>, value: string): string | undefined {
  const unless = (isValid: boolean, expected: string): string | undefined =>
    isValid ? undefined : `must be ${expected}, not "${value}"`;
  const number = /^(\d+\.?\d*|\.\d+)$/.test(value) ? Number(value) : NaN;
  switch (effectType) {
    case 'DamageMultiplier':
      return unless(
        multiplierSchema.safeParse(number).success,
        'a number from 0 to 100 with at most 3 decimals',
      );
    case 'AreaEffect':
      return unless(
        Number.isInteger(number) && number >= 1 && number <= TACTICS_LIMITS.radius,
        `a radius from 1 to ${TACTICS_LIMITS.radius}`,
      );
    case 'ExtraDamage':
    case 'Heal': {
      const dice = parseDice(value);
      return isRefusal(dice) ? dice.detail : undefined;
    }
    case 'ApplyStatus':
      return unless(false, 'empty, since statusEffectId names the status');
    case 'RefundResource':
      return unless(/^\d{1,5}(\.0+)?\s*%?$/.test(value), 'an amount such as "10" or a share such as "50%"');
    case 'ResetCooldown':
      return undefined;
  }
}
