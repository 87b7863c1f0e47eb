import { z } from 'zod';
import { contentIdSchema, diceNotationSchema } from '@skald/engine/rules';
import { conditionSchema, resolveIf } from '../conditions/definition';
import { affectedSchema, modifierSchema, multiplierSchema } from '../content/fields';
import { withoutUndefined } from '../content/references';
import type { References } from '../content/references';
import { TACTICS_LIMITS } from '../limits';
import { triggerSchema } from '../triggers/definition';
import { resolveTrigger } from '../triggers/resolve';

const whoseSchema = z
  .enum(['own', 'against'])
  .describe("`own` for the bearer's attacks, `against` for those on it");

const blowModifierSchema = z
  .strictObject({
    if: conditionSchema,
    toHit: modifierSchema.describe("Added to the bearer's rolls to hit"),
    toBeHit: modifierSchema.describe('Added to rolls to hit the bearer, so below 0 it protects'),
    advantage: whoseSchema,
    disadvantage: whoseSchema,
    extraDamage: diceNotationSchema.describe("Added to the first damage of each of the bearer's blows"),
    damageMultiplier: multiplierSchema.describe('Of the damage that the bearer deals'),
  })
  .partial()
  .meta({ id: 'TacticsModifier' });
export type Modifier = z.infer<typeof blowModifierSchema>;

const auraSchema = z
  .strictObject({
    radius: z.int().min(1).max(TACTICS_LIMITS.radius).describe('In steps'),
    affects: affectedSchema
      .optional()
      .describe('By default allies, the bearer among them, for a buff; enemies for a debuff'),
    statusId: contentIdSchema,
  })
  .meta({ id: 'TacticsAura' });
export type Aura = z.infer<typeof auraSchema>;

const passivesSchema = z
  .object({
    triggers: z.array(triggerSchema).max(TACTICS_LIMITS.triggers),
    modifiers: z.array(blowModifierSchema).max(TACTICS_LIMITS.modifiers),
    aura: auraSchema,
    statusImmunities: z.array(contentIdSchema).max(32),
    grantsAbilityIds: z.array(contentIdSchema).max(8),
  })
  .partial();
/** What a status, a trait, a class, a monster or a worn item may do for its bearer. */
export type Passives = z.infer<typeof passivesSchema>;
export const passiveFields = passivesSchema.shape;

export function hasPassives({
  triggers,
  modifiers,
  aura,
  statusImmunities,
  grantsAbilityIds,
}: Passives): boolean {
  return (triggers ?? modifiers ?? aura ?? statusImmunities ?? grantsAbilityIds) !== undefined;
}

export function resolvePassives<Entry extends Passives>(entry: Entry, references: References): Entry {
  // An upload may have tens of thousands of entries, and most have nothing here to copy them for.
  if (!hasPassives(entry)) return entry;
  const { triggers, modifiers, aura, statusImmunities, grantsAbilityIds } = entry;
  const radiates =
    aura && references.at('aura', 'statusId').defines('status', aura.statusId, 'the aura is left out');
  return withoutUndefined({
    ...entry,
    triggers: triggers?.map((trigger, i) => resolveTrigger(trigger, references.at('triggers', i))),
    modifiers: modifiers?.map((modifier, i) => resolveModifier(modifier, references.at('modifiers', i))),
    aura: radiates ? aura : undefined,
    statusImmunities: statusImmunities && references.at('statusImmunities').list('status', statusImmunities),
    grantsAbilityIds: grantsAbilityIds && references.at('grantsAbilityIds').list('ability', grantsAbilityIds),
  });
}

function resolveModifier(modifier: Modifier, references: References): Modifier {
  const { toHit, toBeHit, advantage, disadvantage, extraDamage, damageMultiplier } = modifier;
  const onTheRoll = toHit ?? toBeHit ?? advantage ?? disadvantage;
  if ((onTheRoll ?? extraDamage ?? damageMultiplier) === undefined) references.warn('modifies nothing');
  if ((damageMultiplier ?? 0) > 10) {
    references.at('damageMultiplier').warn('multiplies damage by more than 10; for 25% more, write 1.25');
  }
  if (onTheRoll !== undefined && modifier.if?.critical) {
    references.at('if', 'critical').warn('never holds for the roll to hit, which comes before it is known');
  }
  return resolveIf(modifier, references);
}
