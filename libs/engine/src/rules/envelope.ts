import { z } from 'zod';
import { hashSchema } from './lifecycle';
import type { Command, DomainEvent } from './lifecycle';
import { idSchema } from './text';

/** The `prevHash` of a battle's first event. */
export const NO_HASH = '0'.repeat(64);

const signatureSchema = z
  .strictObject({
    keyId: hashSchema.describe('The public key itself: its 32 bytes in hex'),
    alg: z.literal('Ed25519'),
    value: z.string().regex(/^[0-9a-f]{128}$/, 'must be 128 lower-case hex digits'),
  })
  .meta({ id: 'Signature' });
export type Signature = z.infer<typeof signatureSchema>;

const commandRecordSchema = z
  .object({
    sender: z.enum(['team', 'bot', 'timer', 'operator']),
    teamId: z.string().optional().describe('The team whose seat sent it'),
    body: z.looseObject({ type: z.string() }),
    auto: z.literal(true).optional().describe('The sender asked for `auto`, and the bot chose this command'),
    entropy: idSchema.optional(),
    keyHash: hashSchema.optional().describe('Of the sender and its idempotency key'),
  })
  .meta({ id: 'CommandRecord' });
export type CommandRecord = Omit<z.infer<typeof commandRecordSchema>, 'body'> & { body: Command };

export const envelopeSchema = z.object({
  battleId: z.string(),
  version: z.int().min(1),
  type: z.string(),
  data: z.object({}),
  at: z.iso.datetime('must be an ISO 8601 time in UTC, ending in Z'),
  command: commandRecordSchema.optional().describe('On the first event that a command caused'),
  salt: z
    .string()
    .regex(/^[0-9a-f]{32}$/, 'must be 32 lower-case hex digits')
    .optional()
    .describe('In a battle with secrets, so that the hash gives nothing away'),
  redacted: z.literal(true).optional().describe('It is shown in part, and `hash` is that of the whole'),
  prevHash: hashSchema,
  hash: hashSchema.describe(
    'The SHA-256 of the canonical JSON of this envelope without `hash` and `signature`',
  ),
  signature: signatureSchema.optional(),
});

/** An event as the log holds it. */
export type Envelope<Event extends DomainEvent = DomainEvent> = Event & {
  readonly battleId: string;
  readonly version: number;
  readonly at: string;
  readonly command?: CommandRecord;
  readonly salt?: string;
  readonly redacted?: true;
  readonly prevHash: string;
  readonly hash: string;
  readonly signature?: Signature;
};

export const receiptSchema = z
  .strictObject({
    battleId: z.string(),
    version: z.int().min(1),
    hash: hashSchema,
    signature: signatureSchema,
  })
  .meta({ id: 'Receipt' });
/** A signed statement that a battle reached a version with a hash. */
export type Receipt = z.infer<typeof receiptSchema>;
