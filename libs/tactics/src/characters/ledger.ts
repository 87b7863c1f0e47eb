import type { TacticsContent } from '../content/content';
import { levelForExperience } from '../heroes/levels';
import { amountOf } from '../items/belongings';
import { EQUIPMENT_SLOTS } from '../items/equipment';
import type { EquipmentSlot } from '../items/equipment';
import { quantityOf } from './character';
import type { Character } from './character';
import type { CharacterEvent, RewardSource } from './events';

/** A change to a character that is being worked out. As in a battle, `emit` applies each event to it at once. */
export interface Ledger {
  readonly character: Character;
  readonly content: TacticsContent;
  emit(event: CharacterEvent): void;
}

/** Spread into an event's data: a reward has a source, and a grant has none. */
type Earned = { readonly source?: RewardSource };

export function gainCurrency(ledger: Ledger, currencyId: string, amount: number, earned: Earned = {}): void {
  const balance = amountOf(ledger.character.currency, currencyId) + amount;
  ledger.emit({ type: 'CurrencyGranted', data: { currencyId, amount, balance, ...earned } });
}

export function gainExperience(ledger: Ledger, amount: number, earned: Earned = {}): void {
  const { character, content } = ledger;
  ledger.emit({
    type: 'ExperienceGained',
    data: { amount, experience: character.experience + amount, ...earned },
  });
  while (character.level < levelForExperience(content, character.experience)) {
    ledger.emit({ type: 'LevelReached', data: { level: character.level + 1, ...earned } });
  }
}

export function slotHolding({ equipment }: Character, itemId: string): EquipmentSlot | undefined {
  return EQUIPMENT_SLOTS.find((slot) => equipment[slot] === itemId);
}

/** The last of an item is taken off before it goes. */
export function loseItem(ledger: Ledger, itemId: string, quantity: number, earned: Earned = {}): void {
  const slot = slotHolding(ledger.character, itemId);
  if (slot && quantity >= quantityOf(ledger.character, itemId)) {
    ledger.emit({ type: 'ItemUnequipped', data: { itemId, slot } });
  }
  ledger.emit({ type: 'ItemRemoved', data: { itemId, quantity, ...earned } });
}
