import { z } from 'zod';

export const itemStackSchema = z.object({ itemId: z.string(), quantity: z.int() }).meta({ id: 'ItemStack' });
export type ItemStack = z.infer<typeof itemStackSchema>;

export const belongingsSchema = z.object({
  currency: z.record(z.string(), z.int()).describe('Amounts by currency id'),
  items: z.array(itemStackSchema),
});
export type Belongings = z.infer<typeof belongingsSchema>;

/** A number from a record whose keys are content ids, one of which may be `constructor`. */
export function amountOf(amounts: Readonly<Record<string, number>>, id: string): number {
  return Object.hasOwn(amounts, id) ? (amounts[id] ?? 0) : 0;
}

/** A new record with `change` added, or taken away. What comes to zero is dropped. */
export function addAmounts(
  amounts: Readonly<Record<string, number>>,
  change: Readonly<Record<string, number>>,
  sign: 1 | -1 = 1,
): Record<string, number> {
  const sums = new Map(Object.entries(amounts));
  for (const [id, amount] of Object.entries(change)) sums.set(id, (sums.get(id) ?? 0) + sign * amount);
  return Object.fromEntries([...sums].filter(([, sum]) => sum !== 0));
}

/** A new list with `change` added, or taken away: one stack for each item, and none empty. */
export function addItems(
  items: readonly ItemStack[],
  change: readonly ItemStack[],
  sign: 1 | -1 = 1,
): ItemStack[] {
  const sums = new Map(items.map(({ itemId, quantity }) => [itemId, quantity]));
  for (const { itemId, quantity } of change) sums.set(itemId, (sums.get(itemId) ?? 0) + sign * quantity);
  return [...sums].filter(([, quantity]) => quantity > 0).map(([itemId, quantity]) => ({ itemId, quantity }));
}

export function isEmpty({ currency, items }: Belongings): boolean {
  return items.length === 0 && Object.keys(currency).length === 0;
}
