import { z } from 'zod';
import { contentIdSchema } from '@skald/engine/rules';
import { colorSchema, labelFields, sortOrderSchema } from '../content/fields';

export const DEFAULT_DAMAGE_TYPE = 'physical';

export const damageTypeSchema = z.strictObject({
  id: contentIdSchema,
  ...labelFields,
  color: colorSchema,
  sortOrder: sortOrderSchema,
});
export type DamageTypeDefinition = z.infer<typeof damageTypeSchema>;

export const damageAliasSchema = z.strictObject({ alias: contentIdSchema, damageType: contentIdSchema });
export type DamageAlias = z.infer<typeof damageAliasSchema>;
