import { z } from 'zod';
import { alsoCalled, contentIdSchema } from '@skald/engine/rules';
import {
  chanceSchema,
  colorSchema,
  nameSchema,
  proseSchema,
  rejectField,
  sortOrderSchema,
  weightSchema,
} from '../content/fields';
import type { References } from '../content/references';

export const currencySchema = z.strictObject({
  id: contentIdSchema,
  name: nameSchema,
  pluralName: nameSchema.optional().describe('`name` by default'),
  description: proseSchema,
  symbol: z.string().max(16).default(''),
  color: colorSchema,
  sortOrder: sortOrderSchema,
});
export type CurrencyDefinition = z.infer<typeof currencySchema>;

const amountSchema = z.int().min(0).max(1_000_000);
const quantitySchema = z.int().min(1).max(1000).default(1);

const currencyDropSchema = z
  .strictObject({
    currencyId: contentIdSchema,
    minAmount: amountSchema,
    maxAmount: amountSchema,
    dropChance: chanceSchema.default(1),
  })
  .superRefine(({ minAmount, maxAmount }, context) => {
    if (maxAmount < minAmount) rejectField(context, 'maxAmount', `must be at least minAmount, ${minAmount}`);
  });

const lootEntrySchema = z
  .strictObject({
    itemId: alsoCalled(contentIdSchema, 'itemDefinitionId'),
    weight: weightSchema.default(100).describe('Matters only when more entries succeed than `maxDrops`'),
    dropChance: chanceSchema.default(1),
    minQuantity: quantitySchema,
    maxQuantity: quantitySchema,
  })
  .superRefine(({ minQuantity, maxQuantity }, context) => {
    if (maxQuantity < minQuantity) {
      rejectField(context, 'maxQuantity', `must be at least minQuantity, ${minQuantity}`);
    }
  });

export const lootTableSchema = z.strictObject({
  currencyDrops: z.array(currencyDropSchema).max(8).default([]),
  entries: z.array(lootEntrySchema).max(32).default([]),
  maxDrops: z.int().min(0).max(32).optional().describe('The most entries that one defeat drops'),
});
export type LootTable = z.infer<typeof lootTableSchema>;

export const sharedLootTableSchema = z.strictObject({ id: contentIdSchema, ...lootTableSchema.shape });
export type SharedLootTable = z.infer<typeof sharedLootTableSchema>;

export function resolveLootTable<Table extends LootTable>(table: Table, references: References): Table {
  table.entries.forEach(({ itemId }, i) =>
    references.at('entries', i, 'itemId').defines('item', itemId, 'it drops as a plain item'),
  );
  const currencyDrops = table.currencyDrops.filter(({ currencyId }, i) =>
    references.at('currencyDrops', i, 'currencyId').defines('currency', currencyId),
  );
  return { ...table, currencyDrops };
}
