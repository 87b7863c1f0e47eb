import { inEnvelopes, MARKER_TYPES } from '@skald/server/for-games';
import { characterCommandSchema, characterEventSchema, characterSheetSchema } from '@skald/tactics';
import { z } from 'zod';

export const MAX_REASON = 500;

const place = { characterId: z.string(), version: z.int() };

const ledgerEventSchema = z
  .union(inEnvelopes(z.object({ ...place, at: z.string() }), characterEventSchema.options))
  .meta({ id: 'CharacterEvent' });

const characterErasedSchema = z
  .object({
    type: z.literal(MARKER_TYPES.character),
    ...place,
    at: z.string(),
    data: z.object({ withBattles: z.literal(true).optional() }),
  })
  .meta({ id: 'CharacterErasedEvent', description: 'All that is kept of an erased character.' });

export const characterFeedSchemas = [ledgerEventSchema, characterErasedSchema];

export const characterViewSchema = characterSheetSchema.extend(place).meta({ id: 'Character' });

export const characterCommandRequestSchema = z
  .union(
    characterCommandSchema.options.map((command: z.ZodObject) =>
      command.extend({
        expectedVersion: z.int().min(0).optional(),
        reason: z.string().max(MAX_REASON).optional(),
      }),
    ),
  )
  .meta({ id: 'CharacterCommandRequest' });

export const characterAnswerSchema = characterViewSchema
  .extend({ events: z.array(ledgerEventSchema) })
  .meta({ id: 'CharacterAnswer' });

export const ledgerPageSchema = z
  .object({ events: z.array(ledgerEventSchema), next: z.int().nullable().describe('The next `after`') })
  .meta({ id: 'LedgerPage' });

export const characterPageSchema = z
  .object({
    characters: z.array(
      characterSheetSchema
        .pick({ name: true, classId: true, level: true, metadata: true })
        .extend({ characterId: z.string(), createdAt: z.string() }),
    ),
    next: z.string().nullable().describe('The next `cursor`'),
  })
  .meta({ id: 'CharacterPage' });
export type CharacterPage = z.infer<typeof characterPageSchema>;

export const erasedCharacterSchema = z
  .object({
    characterId: z.string(),
    battleIds: z.array(z.string()).describe('Those that were erased with it, forks among them'),
    simulationIds: z.array(z.string()),
  })
  .meta({ id: 'ErasedCharacter' });
export type ErasedCharacter = z.infer<typeof erasedCharacterSchema>;
