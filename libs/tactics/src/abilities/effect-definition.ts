import { z } from 'zod';
import { contentIdSchema, diceNotationSchema } from '@skald/engine/rules';
import { conditionSchema, resolveIf } from '../conditions/definition';
import {
  chanceSchema,
  percentSchema,
  rangeSchema,
  requireField,
  savingThrowSchema,
  shareSchema,
  statusCategorySchema,
  turnsSchema,
} from '../content/fields';
import { withoutUndefined } from '../content/references';
import type { References } from '../content/references';
import { TACTICS_LIMITS } from '../limits';

const saveSchema = savingThrowSchema
  .extend({
    onSuccess: z
      .enum(['none', 'half'])
      .default('none')
      .describe('What is left of the effect. One with no amount has no half'),
  })
  .meta({ id: 'TacticsSave' });

const recipientSchema = z.enum(['target', 'self']);
const guards = { if: conditionSchema.optional(), save: saveSchema.optional() };
const onTarget = {
  ...guards,
  on: recipientSchema.default('target').describe('`self` is the user, hit or miss'),
};
const onSelf = { ...guards, on: recipientSchema.default('self') };
const shove = {
  ...onTarget,
  cells: rangeSchema,
  collisionDice: diceNotationSchema.optional().describe('Taken if something stops it'),
};

const damageEffectSchema = z
  .strictObject({
    type: z.literal('damage'),
    ...onTarget,
    dice: diceNotationSchema.optional(),
    addsWeapon: z.boolean().default(false).describe("Adds the damage of the user's plain attack"),
    damageType: contentIdSchema
      .optional()
      .describe("By default the weapon's if it is added, else `physical`"),
    drain: shareSchema
      .optional()
      .describe('The share of the health lost, from 0 to 1, that the user regains'),
  })
  .superRefine(({ dice, addsWeapon }, context) => {
    if (dice === undefined && !addsWeapon) requireField(context, 'dice', 'unless addsWeapon is true');
  });

const effectSchema = z
  .discriminatedUnion('type', [
    damageEffectSchema,
    z.strictObject({ type: z.literal('heal'), ...onTarget, dice: diceNotationSchema }),
    z.strictObject({
      type: z.literal('apply-status'),
      ...onTarget,
      statusId: contentIdSchema,
      duration: turnsSchema.optional().describe("In place of the status's own"),
      chance: chanceSchema.default(1),
    }),
    z
      .strictObject({
        type: z.literal('remove-status'),
        ...onTarget,
        statusId: contentIdSchema.optional(),
        category: statusCategorySchema.optional().describe('Removes every status of this category'),
      })
      .superRefine(({ statusId, category }, context) => {
        if ((statusId ?? category) === undefined) {
          requireField(context, 'statusId', 'unless category is given');
        }
      }),
    z.strictObject({ type: z.literal('create-zone'), ...guards, zoneId: contentIdSchema }),
    z
      .strictObject({ type: z.literal('move-user'), ...guards })
      .describe('Leaps to the chosen cell, or to beside the target'),
    z
      .strictObject({
        type: z.literal('attack'),
        ...onTarget,
        times: z.int().min(1).max(TACTICS_LIMITS.attacks).default(1),
      })
      .describe("The user's plain attack, if the target is in range"),
    z
      .strictObject({ type: z.literal('use-ability'), ...onTarget, abilityId: contentIdSchema })
      .describe('With no action, cost or cooldown'),
    z.strictObject({ type: z.literal('push'), ...shove }),
    z.strictObject({ type: z.literal('pull'), ...shove }),
    z
      .strictObject({ type: z.literal('shield'), ...onTarget, dice: diceNotationSchema })
      .describe('Absorbs that much damage. It takes the place of a smaller shield'),
    z.strictObject({ type: z.literal('revive'), ...onTarget, healthPercent: percentSchema.min(1) }),
    z.strictObject({
      type: z.literal('summon'),
      ...onSelf,
      monsterId: contentIdSchema,
      count: z.int().min(1).max(TACTICS_LIMITS.summons).default(1),
    }),
    z
      .strictObject({ type: z.literal('transform'), ...onSelf, monsterId: contentIdSchema })
      .describe('A monster becomes another. It keeps its id, cell and share of health'),
    z.strictObject({
      type: z.literal('change-resource'),
      ...onTarget,
      resourceId: contentIdSchema,
      amount: z.int().min(-10_000).max(10_000),
    }),
    z.strictObject({ type: z.literal('reset-cooldown'), ...onTarget, abilityId: contentIdSchema }),
  ])
  .meta({ id: 'TacticsEffect' });
export type Effect = z.infer<typeof effectSchema>;
export type EffectOf<Type extends Effect['type']> = Extract<Effect, { type: Type }>;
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

export function hasLeap(effects: readonly Effect[]): boolean {
  return effects.some(({ type }) => type === 'move-user');
}

/** The effects that a save for half halves. */
const WITH_AMOUNTS: readonly Effect['type'][] = [
  'damage',
  'heal',
  'shield',
  'push',
  'pull',
  'change-resource',
];

export function hasAmount({ type }: Effect): boolean {
  return WITH_AMOUNTS.includes(type);
}

/** The fields of effects that name other content. */
const NOUNS = {
  statusId: 'status',
  zoneId: 'zone',
  abilityId: 'ability',
  monsterId: 'monster',
  resourceId: 'resource',
} as const;

export function resolveEffects(effects: readonly Effect[], references: References): Effect[] {
  return effects.flatMap(
    (effect, i) => resolveEffect(resolveIf(effect, references.at(i)), references.at(i)) ?? [],
  );
}

function resolveEffect(effect: Effect, references: References): Effect | undefined {
  for (const [field, noun] of Object.entries(NOUNS)) {
    const id: unknown = Reflect.get(effect, field);
    if (typeof id === 'string' && !references.at(field).defines(noun, id, 'the effect is left out')) {
      return undefined;
    }
  }
  if (effect.type === 'use-ability' && references.known.selfAimed.has(effect.abilityId)) {
    return { ...effect, on: 'self' };
  }
  if (effect.type === 'attack' && effect.on === 'self') {
    references.at('on').warn('is self, and nobody attacks itself');
  }
  if (effect.type !== 'damage') return effect;
  return withoutUndefined({
    ...effect,
    damageType: references.at('damageType').optionalDamageType(effect.damageType),
  });
}
