import { z } from 'zod';
import { compareText } from '@skald/engine/rules';
import { findCombatant } from '../battle/roster';
import { combatantSchema } from '../battle/state';
import type { Combatant, TacticsState } from '../battle/state';
import { availableCombos } from '../combos/progress';
import type { TacticsContent } from '../content/content';
import { affectedSchema } from '../content/fields';
import { attackBonus } from '../damage/attack-roll';
import { featureFields } from '../damage/events';
import { weaponOf } from '../damage/weapon';
import { belongingsSchema } from '../items/belongings';
import { aurasOf } from '../passives/auras';
import { featuresOf, knownAbilityIds } from '../passives/features';
import { currentAttack, currentDefense, currentResistance, currentSpeed } from '../statuses/modifiers';
import { describeFeature } from './rule-text';

const labelSchema = z.object({ id: z.string(), name: z.string(), description: z.string() });

export const tacticsExaminationSchema = combatantSchema
  .extend({
    description: z.string(),
    examineText: z.string(),
    tier: labelSchema.extend({ color: z.string() }).nullable(),
    traits: z.array(labelSchema),
    features: z
      .array(z.object({ ...featureFields, name: z.string(), rules: z.array(z.string()) }))
      .describe('Its triggers and passives in words, by what gives them'),
    auras: z.array(z.object({ radius: z.int(), affects: affectedSchema, statusId: z.string() })),
    current: z
      .object({
        attack: z.int(),
        defense: z.int(),
        speed: z.int(),
        attackBonus: z.int(),
        attacks: z.int(),
        abilityIds: z.array(z.string()),
      })
      .describe('With its statuses counted'),
    resistanceDetails: z
      .array(z.object({ damageType: z.string(), percent: z.int(), description: z.string() }))
      .describe('With its statuses counted, and in words such as "Immune"'),
    availableCombos: z.array(
      z.object({
        comboId: z.string(),
        name: z.string(),
        description: z.string(),
        windowTurns: z.int(),
        abilityIds: z.array(z.string()),
      }),
    ),
    character: z
      .object({ level: z.int(), experience: z.int(), ...belongingsSchema.shape })
      .optional()
      .describe(
        "A stored character's own, as they are now. A server adds them for the operator and for its seat",
      ),
    comboHints: z.array(
      z.object({
        comboId: z.string(),
        name: z.string(),
        nextAbilityId: z.string(),
        windowRemaining: z.int(),
      }),
    ),
  })
  .meta({ id: 'TacticsExamination' });
export type TacticsExamination = z.infer<typeof tacticsExaminationSchema>;

export function examine(
  state: TacticsState,
  content: TacticsContent,
  id: string,
): TacticsExamination | undefined {
  const combatant = findCombatant(state, id);
  if (!combatant) return undefined;
  const monster = content.monsters.find(combatant.monsterId ?? '');
  const tier = content.tiers.find(combatant.tierId ?? '');
  const description = (monster ?? content.classes.find(combatant.classId ?? ''))?.description ?? '';
  return {
    ...combatant,
    description,
    examineText: monster && monster.examineText !== '' ? monster.examineText : description,
    tier: tier ? { ...labelOf(tier), color: tier.color } : null,
    traits: combatant.traitIds.map((traitId) => labelOf(content.traits.get(traitId))),
    features: featuresOf(content, combatant).map((feature) => ({
      source: feature.source,
      sourceId: feature.sourceId,
      name: feature.name,
      rules: describeFeature(content, feature),
    })),
    auras: aurasOf(content, combatant).map(({ radius, affects, statusId }) => ({
      radius,
      affects,
      statusId,
    })),
    current: {
      attack: currentAttack(content, combatant),
      defense: currentDefense(content, combatant),
      speed: currentSpeed(content, combatant),
      attackBonus: attackBonus(content, combatant),
      attacks: weaponOf(content, combatant).attacks ?? 1,
      abilityIds: [...knownAbilityIds(content, combatant)],
    },
    resistanceDetails: resistanceDetails(content, combatant),
    availableCombos: availableCombos(content, combatant).map(
      ({ comboId, name, description, windowTurns, steps }) => ({
        comboId,
        name,
        description,
        windowTurns,
        abilityIds: steps.map(({ abilityId }) => abilityId),
      }),
    ),
    comboHints: combatant.comboProgress.map(({ comboId, nextAbilityId, windowRemaining }) => ({
      comboId,
      name: content.combos.get(comboId).name,
      nextAbilityId,
      windowRemaining,
    })),
  };
}

function labelOf({ id, name, description }: z.infer<typeof labelSchema>): z.infer<typeof labelSchema> {
  return { id, name, description };
}

function resistanceDetails(
  content: TacticsContent,
  combatant: Combatant,
): TacticsExamination['resistanceDetails'] {
  const sources = [combatant, ...combatant.statuses.map(({ statusId }) => content.statuses.get(statusId))];
  return [...new Set(sources.flatMap(({ resistances }) => Object.keys(resistances)))]
    .sort(compareText)
    .map((damageType) => ({ damageType, percent: currentResistance(content, combatant, damageType) }))
    .filter(({ percent }) => percent !== 0)
    .map((resistance) => ({ ...resistance, description: inWords(resistance.percent) }));
}

function inWords(percent: number): string {
  if (percent === 100) return 'Immune';
  return percent > 0
    ? `Resistant (${percent}% less damage)`
    : `Vulnerable (${(100 - percent) / 100}x damage)`;
}
