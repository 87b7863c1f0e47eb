import { z } from 'zod';
import { contentIdSchema, Refusal } from '@skald/engine/rules';
import { isRefusal } from '../battle/refusals';
import { amountOf } from '../items/belongings';
import { quantityOf } from './character';
import type { Character } from './character';
import type { CharacterEvent } from './events';
import { gainCurrency, gainExperience, loseItem, slotHolding } from './ledger';
import type { Ledger } from './ledger';

/** Grants stop here, which leaves room for any battle's rewards below the largest exact number. */
const MAX_TOTAL = 1e15;

const amount = z.int().min(1).max(1e12);
const money = { currencyId: contentIdSchema, amount };
const stack = { itemId: contentIdSchema, quantity: z.int().min(1).max(1e6).default(1) };

export const characterCommandSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('grant-currency'), ...money }),
  z.strictObject({ type: z.literal('spend-currency'), ...money }),
  z.strictObject({ type: z.literal('grant-item'), ...stack }),
  z.strictObject({ type: z.literal('remove-item'), ...stack }),
  z.strictObject({ type: z.literal('equip'), itemId: contentIdSchema }),
  z.strictObject({ type: z.literal('unequip'), itemId: contentIdSchema }),
  z.strictObject({ type: z.literal('grant-experience'), amount }),
]);
export type CharacterCommand = z.infer<typeof characterCommandSchema>;

export interface NewCharacter {
  readonly name: string;
  readonly classId: string;
  readonly metadata?: Record<string, string> | undefined;
}

export function createCharacter(
  ledger: Ledger,
  { name, classId, metadata }: NewCharacter,
): Refusal | undefined {
  const heroClass = ledger.content.classes.lookUp(classId, 'unknown-class');
  if (isRefusal(heroClass)) return heroClass;
  ledger.emit({
    type: 'CharacterCreated',
    data: { name, classId: heroClass.id, ...(metadata && { metadata }) },
  });
  return undefined;
}

/** Emits what a command causes, each with the `reason`, or refuses it before the first event. */
export function decideForCharacter(
  ledger: Ledger,
  command: CharacterCommand,
  reason?: string,
): Refusal | undefined {
  if (reason !== undefined) {
    const emit: Ledger['emit'] = (event) =>
      ledger.emit({ ...event, data: { ...event.data, reason } } as CharacterEvent);
    return decideForCharacter({ ...ledger, emit }, command);
  }
  switch (command.type) {
    case 'grant-currency':
      return grantCurrency(ledger, command);
    case 'spend-currency':
      return spendCurrency(ledger, command);
    case 'grant-item':
      return grantItem(ledger, command);
    case 'grant-experience':
      return grantExperience(ledger, command);
    // A battle works with the items that the character entered with, so those stay as they are until it is settled.
    case 'remove-item':
      return whileInBattle(ledger.character) ?? removeItem(ledger, command);
    case 'equip':
      return whileInBattle(ledger.character) ?? equip(ledger, command);
    case 'unequip':
      return whileInBattle(ledger.character) ?? unequip(ledger, command);
  }
}

export function whileInBattle({ name, battleId }: Character): Refusal | undefined {
  return battleId === null
    ? undefined
    : new Refusal('character-in-battle', `${name} is in the unfinished battle ${battleId}`);
}

type Money = { currencyId: string; amount: number };
type Stack = { itemId: string; quantity: number };

function grantCurrency(ledger: Ledger, { currencyId, amount }: Money): Refusal | undefined {
  const refusal =
    unknownCurrency(ledger, currencyId) ??
    overLimit(amountOf(ledger.character.currency, currencyId) + amount, currencyId);
  if (!refusal) gainCurrency(ledger, currencyId, amount);
  return refusal;
}

function spendCurrency(ledger: Ledger, { currencyId, amount }: Money): Refusal | undefined {
  const { name, currency } = ledger.character;
  const held = amountOf(currency, currencyId);
  if (held < amount) {
    return (
      unknownCurrency(ledger, currencyId) ??
      new Refusal('insufficient-funds', `${name} has ${held} ${currencyId}, not ${amount}`)
    );
  }
  ledger.emit({ type: 'CurrencySpent', data: { currencyId, amount, balance: held - amount } });
  return undefined;
}

function grantExperience(ledger: Ledger, { amount }: { amount: number }): Refusal | undefined {
  const refusal = overLimit(ledger.character.experience + amount, 'experience');
  if (!refusal) gainExperience(ledger, amount);
  return refusal;
}

function grantItem(ledger: Ledger, { itemId, quantity }: Stack): Refusal | undefined {
  const held = quantityOf(ledger.character, itemId);
  const item = ledger.content.items.lookUp(itemId, 'unknown-item');
  if (isRefusal(item) && held === 0) return item;
  const refusal = overLimit(held + quantity, itemId);
  if (!refusal) ledger.emit({ type: 'ItemGranted', data: { itemId, quantity } });
  return refusal;
}

function removeItem(ledger: Ledger, { itemId, quantity }: Stack): Refusal | undefined {
  const refusal = lacking(ledger.character, itemId, quantity);
  if (!refusal) loseItem(ledger, itemId, quantity);
  return refusal;
}

function equip(ledger: Ledger, { itemId }: { itemId: string }): Refusal | undefined {
  const { character, content } = ledger;
  const refusal = lacking(character, itemId, 1);
  if (refusal) return refusal;
  const item = content.items.find(itemId);
  if (!item) {
    return new Refusal(
      'not-equippable',
      `the current content does not define ${itemId}, so it is a plain item`,
    );
  }
  const { slot } = item;
  if (!slot) return new Refusal('not-equippable', `${itemId} cannot be worn or wielded`);
  if (slotHolding(character, itemId)) {
    return new Refusal('already-equipped', `${character.name} has ${itemId} equipped already`);
  }
  const replaced = character.equipment[slot];
  if (replaced !== undefined) ledger.emit({ type: 'ItemUnequipped', data: { itemId: replaced, slot } });
  ledger.emit({ type: 'ItemEquipped', data: { itemId, slot } });
  return undefined;
}

function unequip(ledger: Ledger, { itemId }: { itemId: string }): Refusal | undefined {
  const slot = slotHolding(ledger.character, itemId);
  if (!slot) return new Refusal('not-equipped', `${ledger.character.name} does not have ${itemId} equipped`);
  ledger.emit({ type: 'ItemUnequipped', data: { itemId, slot } });
  return undefined;
}

/** One that the character has held is known, even if only a battle's own content defined it. */
function unknownCurrency({ character, content }: Ledger, currencyId: string): Refusal | undefined {
  const currency = content.currencies.lookUp(currencyId, 'unknown-currency');
  return isRefusal(currency) && !Object.hasOwn(character.currency, currencyId) ? currency : undefined;
}

function lacking(character: Character, itemId: string, quantity: number): Refusal | undefined {
  const held = quantityOf(character, itemId);
  return held < quantity
    ? new Refusal('not-enough-items', `${character.name} has ${held} ${itemId}, not ${quantity}`)
    : undefined;
}

function overLimit(total: number, what: string): Refusal | undefined {
  return total > MAX_TOTAL
    ? new Refusal('over-limit', `a character is granted no more than ${MAX_TOTAL} ${what}`)
    : undefined;
}
