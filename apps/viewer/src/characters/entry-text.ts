import type { CharacterEvent } from '@skald/client';
import type { NameOf } from '../games/names';
import { figure, spelledOut } from '../shell/wording';

/** An entry of a ledger, in words. */
export function entryText({ type, data }: CharacterEvent, nameOf: NameOf): string {
  switch (type) {
    case 'CharacterCreated':
      return `Was made, as a level 1 ${nameOf('classes', data.classId)}`;
    case 'CurrencyGranted':
    case 'CurrencySpent': {
      const money = `${figure(data.amount)} ${nameOf('currencies', data.currencyId)}`;
      return `${type === 'CurrencySpent' ? 'Spent' : 'Gained'} ${money}, and has ${figure(data.balance)}`;
    }
    case 'ItemGranted':
      return `Gained ${figure(data.quantity)} × ${nameOf('items', data.itemId)}`;
    case 'ItemRemoved':
      return `${data.source ? 'Used' : 'Lost'} ${figure(data.quantity)} × ${nameOf('items', data.itemId)}`;
    case 'ItemEquipped':
      return `Equipped ${nameOf('items', data.itemId)}`;
    case 'ItemUnequipped':
      return `Took off ${nameOf('items', data.itemId)}`;
    case 'ExperienceGained':
      return `Gained ${figure(data.amount)} experience, and has ${figure(data.experience)}`;
    case 'LevelReached':
      return `Reached level ${data.level}`;
    case 'CharacterReserved':
      return 'Entered a battle';
    case 'CharacterReleased':
      return 'Left a battle';
    default:
      // A newer server on the same store may write other types.
      return spelledOut(type);
  }
}
