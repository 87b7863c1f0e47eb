import { z } from 'zod';
import { eventSchema } from '@skald/engine/rules';
import { EQUIPMENT_SLOTS } from '../items/equipment';

const sourceSchema = z
  .object({ battleId: z.string(), version: z.int() })
  .meta({ id: 'RewardSource', description: 'The battle event that earned it' });
export type RewardSource = z.infer<typeof sourceSchema>;

const source = sourceSchema.optional();
const reason = z.string().optional().describe('What the operator gave with the command');
const money = { currencyId: z.string(), amount: z.int(), balance: z.int().describe('Afterwards'), reason };
const stack = { itemId: z.string(), quantity: z.int(), source, reason };
const worn = { itemId: z.string(), slot: z.enum(EQUIPMENT_SLOTS), reason };

export const characterEventSchema = z.discriminatedUnion('type', [
  eventSchema('CharacterCreated', 'A hero is made, at level 1 and with nothing.', {
    name: z.string(),
    classId: z.string(),
    metadata: z.record(z.string(), z.string()).optional(),
  }),
  eventSchema('CurrencyGranted', 'A grant, or collected loot.', { ...money, source }),
  eventSchema('CurrencySpent', 'Currency is spent.', money),
  eventSchema('ItemGranted', 'A grant, or collected loot.', stack),
  eventSchema('ItemRemoved', 'A removal, or an item used up in a battle.', stack),
  eventSchema('ItemEquipped', 'An item that the character has is put on.', worn),
  eventSchema('ItemUnequipped', 'An item is taken off, and kept.', worn),
  eventSchema('ExperienceGained', "A grant, or a share of a monster's experience.", {
    amount: z.int(),
    experience: z.int().describe('The total afterwards'),
    source,
    reason,
  }),
  eventSchema('LevelReached', 'It counts from the next battle.', { level: z.int(), source, reason }),
  eventSchema('CharacterReserved', 'The character can enter no other battle until it is released.', {
    battleId: z.string(),
  }),
  eventSchema('CharacterReleased', 'The fight is settled, or never came to be.', { battleId: z.string() }),
]);
export type CharacterEvent = z.infer<typeof characterEventSchema>;
