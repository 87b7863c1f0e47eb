import { z } from 'zod';
import { contentIdSchema, diceNotationSchema } from '@skald/engine/rules';
import { idListSchema, labelFields, requireField, turnsSchema } from '../content/fields';
import { withoutUndefined } from '../content/references';
import type { References } from '../content/references';
import { checkRadius, radiusSchema, shapeSchema } from '../grid/shapes';

export const ZONE_DAMAGE_TYPE = 'magic';
const DANGEROUS_TERRAIN_DAMAGE = '1d4';

export const zoneEffectTypeSchema = z.enum(['Damage', 'Healing', 'Buff', 'Debuff', 'Terrain', 'Mixed']);

/** The field without which a zone of each type would not be of that type. */
const DEFINING_FIELDS = {
  Damage: 'damageValue',
  Healing: 'healValue',
  Buff: 'statusEffectId',
  Debuff: 'statusEffectId',
} as const;

/** The field that works against a zone of each type, and so is most likely left over from another zone. */
const CONTRARY_FIELDS: Partial<Record<z.infer<typeof zoneEffectTypeSchema>, 'damageValue' | 'healValue'>> = {
  Damage: 'healValue',
  Debuff: 'healValue',
  Healing: 'damageValue',
  Buff: 'damageValue',
};

const zoneFieldsSchema = z.strictObject({
  zoneId: contentIdSchema,
  ...labelFields,
  effectType: zoneEffectTypeSchema,
  shape: shapeSchema,
  radius: radiusSchema,
  duration: turnsSchema.describe('In rounds'),
  affectsFriendly: z.boolean(),
  affectsEnemy: z.boolean(),
  damageValue: diceNotationSchema.optional(),
  damageType: contentIdSchema.default(ZONE_DAMAGE_TYPE),
  healValue: diceNotationSchema.optional(),
  statusEffectId: contentIdSchema.optional(),
  terrainModifier: z
    .enum(['DifficultTerrain', 'BlockingTerrain', 'ObscuredTerrain', 'DangerousTerrain'])
    .optional(),
  monsterTypes: idListSchema(16).describe('Limits its harm to combatants with one of these tags'),
  saveDifficulty: z.int().min(0).max(1000).default(12),
});
export type ZoneDefinition = z.infer<typeof zoneFieldsSchema>;

function missingField(zone: ZoneDefinition): string | undefined {
  const { effectType } = zone;
  if (effectType === 'Terrain' || effectType === 'Mixed' || zone.terrainModifier) return undefined;
  const field = DEFINING_FIELDS[effectType];
  return zone[field] === undefined ? field : undefined;
}

export const zoneDefinitionSchema = zoneFieldsSchema.superRefine((zone, context) => {
  checkRadius(zone, context);
  const field = missingField(zone);
  if (field) requireField(context, field, `for a ${zone.effectType} zone`);
});

export function resolveZone(zone: ZoneDefinition, references: References): ZoneDefinition {
  if (!zone.affectsFriendly && !zone.affectsEnemy) {
    references.at('affectsEnemy').warn('is false, and so is affectsFriendly: the zone affects nobody');
  }
  const contrary = CONTRARY_FIELDS[zone.effectType];
  if (contrary && zone[contrary] !== undefined) {
    references
      .at(contrary)
      .warn(`acts on everyone that this ${zone.effectType} zone affects; a Mixed zone tells the sides apart`);
  }
  zone.monsterTypes.forEach((tag, i) =>
    references.at('monsterTypes', i).defines('tag', tag, 'it matches nobody'),
  );
  const isDangerous = zone.terrainModifier === 'DangerousTerrain';
  const resolved = withoutUndefined({
    ...zone,
    damageValue: zone.damageValue ?? (isDangerous ? DANGEROUS_TERRAIN_DAMAGE : undefined),
    damageType: references.at('damageType').damageType(zone.damageType),
    statusEffectId: references.at('statusEffectId').optional('status', zone.statusEffectId),
  });
  // A Buff or Debuff whose status is left out is only ground now, and must still read back as a valid zone.
  return missingField(resolved) ? { ...resolved, effectType: 'Terrain' } : resolved;
}
