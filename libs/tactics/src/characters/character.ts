import { unknownEvent } from '@skald/engine/rules';
import { addItems } from '../items/belongings';
import type { Belongings } from '../items/belongings';
import type { Equipment } from '../items/equipment';
import type { CharacterEvent } from './events';

/** A hero that is kept between battles. What it wears is among its `items` too. */
export interface Character extends Belongings {
  name: string;
  classId: string;
  metadata: Record<string, string>;
  level: number;
  experience: number;
  equipment: Equipment;
  /** The battle that it is reserved for. */
  battleId: string | null;
  /** For each battle that it has entered, the version of the last reward taken from it, or 0. */
  readonly settled: Map<string, number>;
}

export function blankCharacter(): Character {
  return {
    name: '',
    classId: '',
    metadata: {},
    level: 1,
    experience: 0,
    currency: {},
    items: [],
    equipment: {},
    battleId: null,
    settled: new Map(),
  };
}

export function quantityOf({ items }: Character, itemId: string): number {
  return items.find((stack) => stack.itemId === itemId)?.quantity ?? 0;
}

/** Applies one event in place. It replaces `currency`, `items` and `equipment` whole, so those can be handed out. */
export function evolveCharacter(character: Character, event: CharacterEvent): void {
  const { type, data } = event;
  if ('source' in data && data.source) character.settled.set(data.source.battleId, data.source.version);
  switch (type) {
    case 'CharacterCreated':
      character.name = data.name;
      character.classId = data.classId;
      character.metadata = data.metadata ?? {};
      return;
    case 'CurrencyGranted':
    case 'CurrencySpent':
      character.currency = { ...character.currency, [data.currencyId]: data.balance };
      return;
    case 'ItemGranted':
    case 'ItemRemoved':
      character.items = addItems(character.items, [data], type === 'ItemGranted' ? 1 : -1);
      return;
    case 'ItemEquipped':
      character.equipment = { ...character.equipment, [data.slot]: data.itemId };
      return;
    case 'ItemUnequipped':
      character.equipment = Object.fromEntries(
        Object.entries(character.equipment).filter(([slot]) => slot !== data.slot),
      );
      return;
    case 'ExperienceGained':
      character.experience = data.experience;
      return;
    case 'LevelReached':
      character.level = data.level;
      return;
    case 'CharacterReserved':
      character.battleId = data.battleId;
      character.settled.set(data.battleId, 0);
      return;
    case 'CharacterReleased':
      character.battleId = null;
      return;
    default:
      unknownEvent(event);
  }
}
