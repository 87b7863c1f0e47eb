import { z } from 'zod';
import { compileDice, contentIdSchema, plural } from '@skald/engine/rules';
import { idListSchema, labelFields, turnsSchema } from '../content/fields';
import type { References } from '../content/references';
import { DEFAULT_DAMAGE_TYPE } from '../damage/definition';
import { TACTICS_LIMITS } from '../limits';
import { bonusSchema } from './bonus-definition';
import type { ComboBonus } from './bonus-definition';
import { formatRequirement, parseRequirement } from './requirement-definition';

const stepSchema = z.strictObject({
  stepNumber: z.int().min(1),
  abilityId: contentIdSchema,
  targetRequirement: z.enum(['any', 'self', 'sameTarget', 'differentTarget']).default('any'),
  customRequirement: z
    .string()
    .max(256)
    .refine(
      (text) => parseRequirement(text) !== undefined,
      'must be targetBelowHalfHealth, targetHasStatus:<id> or userHasStatus:<id>',
    )
    .optional(),
});
export type ComboStep = z.infer<typeof stepSchema>;

export const comboSchema = z
  .strictObject({
    comboId: contentIdSchema,
    ...labelFields,
    windowTurns: turnsSchema.describe('How many more of its own turns the user has after the opening one'),
    requiredClassIds: idListSchema(32).describe('Empty for anyone'),
    steps: z.array(stepSchema).min(2).max(10),
    bonusEffects: z.array(bonusSchema).max(TACTICS_LIMITS.effects).default([]),
  })
  .superRefine(({ steps }, context) => {
    const numbers = steps.map(({ stepNumber }) => stepNumber).sort((a, b) => a - b);
    if (numbers.some((number, i) => number !== i + 1)) {
      const message = `must be numbered from 1 without gaps or repeats, not ${numbers.join(', ')}`;
      context.addIssue({ code: 'custom', path: ['steps'], message });
    }
  });
export type ComboDefinition = z.infer<typeof comboSchema>;

const COMBO_LEFT_OUT = 'the combo is left out';

/** Undefined when nobody could ever perform the combo as it was written. */
export function resolveCombo(combo: ComboDefinition, references: References): ComboDefinition | undefined {
  const { steps, windowTurns } = combo;
  if (steps.length - 1 > windowTurns) {
    const needed = plural(steps.length - 1, 'turn');
    references.at('windowTurns').warn(`is too short: ${steps.length} steps need a window of ${needed}`);
  }
  const playable = steps.flatMap((step, i) => resolveStep(step, references.at('steps', i)) ?? []);
  const requiredClassIds = references.at('requiredClassIds').list('class', combo.requiredClassIds);
  const bonusEffects = combo.bonusEffects.flatMap(
    (bonus, i) => resolveBonus(bonus, references.at('bonusEffects', i)) ?? [],
  );
  // An emptied list of classes would open the combo to everyone.
  const lostItsClasses = requiredClassIds.length === 0 && combo.requiredClassIds.length > 0;
  if (playable.length < steps.length || lostItsClasses) return undefined;
  return {
    ...combo,
    requiredClassIds,
    bonusEffects,
    steps: playable.sort((a, b) => a.stepNumber - b.stepNumber),
  };
}

function resolveStep(step: ComboStep, references: References): ComboStep | undefined {
  const requirement = parseRequirement(step.customRequirement ?? '');
  const hasAbility = references.at('abilityId').defines('ability', step.abilityId, COMBO_LEFT_OUT);
  const hasStatus =
    requirement?.statusId === undefined ||
    references.at('customRequirement').defines('status', requirement.statusId, COMBO_LEFT_OUT);
  if (!hasAbility || !hasStatus) return undefined;
  return requirement ? { ...step, customRequirement: formatRequirement(requirement) } : step;
}

function resolveBonus(written: ComboBonus, references: References): ComboBonus | undefined {
  const { effectType, value = '', statusEffectId = '' } = written;
  const bonus: ComboBonus = {
    effectType,
    target: written.target ?? (effectType === 'Heal' ? 'self' : 'lastTarget'),
  };
  const leftOut = 'the bonus is left out';
  switch (effectType) {
    case 'DamageMultiplier':
    case 'AreaEffect':
      return { ...bonus, value: String(Number(value)) };
    case 'ExtraDamage': {
      const damageType = references.at('damageType').damageType(written.damageType ?? DEFAULT_DAMAGE_TYPE);
      return { ...bonus, value: compileDice(value).notation, damageType };
    }
    case 'Heal':
      return { ...bonus, value: compileDice(value).notation };
    case 'ApplyStatus':
      if (!references.at('statusEffectId').defines('status', statusEffectId, leftOut)) return undefined;
      return { ...bonus, statusEffectId };
    case 'ResetCooldown':
      if (!references.at('value').defines('ability', value.toLowerCase(), leftOut)) return undefined;
      return { ...bonus, value: value.toLowerCase() };
    case 'RefundResource':
      return value === ''
        ? bonus
        : { ...bonus, value: `${parseInt(value, 10)}${value.endsWith('%') ? '%' : ''}` };
  }
}
