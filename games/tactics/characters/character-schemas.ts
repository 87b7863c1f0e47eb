import { inEnvelopes } from '@skald/server/for-games';
import { characterCommandSchema, characterEventSchema, characterSheetSchema } from '@skald/tactics';
import { z } from 'zod';

const place = { characterId: z.string(), version: z.int() };

export const ledgerEventSchema = z
  .union(inEnvelopes(z.object({ ...place, at: z.string() }), characterEventSchema.options))
  .meta({ id: 'CharacterEvent' });

export const characterViewSchema = characterSheetSchema.extend(place).meta({ id: 'Character' });

export const characterCommandRequestSchema = z
  .union(
    characterCommandSchema.options.map((command: z.ZodObject) =>
      command.extend({ expectedVersion: z.int().min(0).optional() }),
    ),
  )
  .meta({ id: 'CharacterCommandRequest' });

export const characterAnswerSchema = characterViewSchema
  .extend({ events: z.array(ledgerEventSchema) })
  .meta({ id: 'CharacterAnswer' });

export const ledgerPageSchema = z
  .object({ events: z.array(ledgerEventSchema), next: z.int().nullable().describe('The next `after`') })
  .meta({ id: 'LedgerPage' });
