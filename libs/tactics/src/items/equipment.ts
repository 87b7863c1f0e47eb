import { z } from 'zod';
import { contentIdSchema } from '@skald/engine/rules';

const worn = contentIdSchema.optional();

export const equipmentSchema = z
  .strictObject({ weapon: worn, offHand: worn, head: worn, body: worn, trinket: worn })
  .meta({ id: 'Equipment', description: 'The id of the item worn in each slot' });
export type Equipment = z.infer<typeof equipmentSchema>;

export const EQUIPMENT_SLOTS = equipmentSchema.keyof().options;
export type EquipmentSlot = keyof Equipment;
