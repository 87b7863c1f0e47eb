import { z } from 'zod';
import { contentIdSchema } from '@skald/engine/rules';
import {
  chanceSchema,
  colorSchema,
  idListSchema,
  labelFields,
  rejectField,
  requireField,
  sortOrderSchema,
  statSchema,
} from '../content/fields';
import { withoutUndefined } from '../content/references';
import type { References } from '../content/references';
import { hasPassives, passiveFields } from '../passives/definition';

/** What a Venomous trait applies when its `effectValue` names no status. */
export const DEFAULT_VENOM = 'poisoned';

const DEFAULT_VALUES = {
  None: 0,
  Regeneration: 5,
  Flying: 3,
  Venomous: DEFAULT_VENOM,
  Armored: 3,
  Berserker: 50,
  Summoner: 1,
} as const;

export const traitSchema = z
  .strictObject({
    id: contentIdSchema,
    ...labelFields,
    effect: z
      .enum(['None', 'Regeneration', 'Flying', 'Venomous', 'Armored', 'Berserker', 'Summoner'])
      .optional()
      .describe('Required unless it has triggers or passives'),
    effectValue: z
      .union([statSchema, contentIdSchema])
      .optional()
      .describe('A number; for Venomous, a status id or the poison damage of each turn'),
    triggerThreshold: z.int().min(0).max(100).default(30).describe('For Berserker: a percentage of health'),
    chance: chanceSchema.default(0.3).describe('For Venomous'),
    summonId: contentIdSchema.optional().describe("For Summoner; the summoner's own kind by default"),
    tags: idListSchema(16),
    color: colorSchema,
    sortOrder: sortOrderSchema,
    ...passiveFields,
  })
  .superRefine((trait, context) => {
    const { effect = 'None', effectValue } = trait;
    if (!trait.effect && !hasPassives(trait)) {
      requireField(context, 'effect', 'unless it has triggers or passives');
    }
    if (typeof effectValue === 'string' && effect !== 'Venomous') {
      rejectField(context, 'effectValue', `must be a whole number for ${effect}, not "${effectValue}"`);
    }
  });
export const resolvedTraitSchema = z.strictObject(traitSchema.shape).required({ effect: true });
export type TraitDefinition = z.infer<typeof traitSchema>;
export type TraitEffect = NonNullable<TraitDefinition['effect']>;

export function resolveTrait(trait: TraitDefinition, references: References): TraitDefinition {
  const { effect = 'None', effectValue = DEFAULT_VALUES[effect] } = trait;
  const venom = typeof effectValue === 'string' ? effectValue : DEFAULT_VENOM;
  const works =
    effect !== 'Venomous' || references.at('effectValue').defines('status', venom, 'the trait does nothing');
  return withoutUndefined({
    ...trait,
    effect: works ? effect : 'None',
    effectValue: works ? effectValue : 0,
    summonId: references.at('summonId').optional('monster', trait.summonId, 'it summons its own kind'),
  });
}
