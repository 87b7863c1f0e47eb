import { canonicalJson, idSchema, signs } from '@skald/engine';
import type { Envelope } from '@skald/engine';
import type { StoredEvent } from '@skald/event-store';
import { z } from 'zod';
import { isSameMac } from '../../secrets/keyring';
import type { Keyring, Secret } from '../../secrets/keyring';

/** What a server needs to derive a battle's seed. Without the secret it gives nothing away. */
const seedRecipeSchema = z.object({
  secretId: z.string(),
  nonce: z.string(),
  /** For a chosen seed: what turns the derived one into it. */
  mask: z.string().optional(),
});
export type SeedRecipe = z.infer<typeof seedRecipeSchema>;

const originSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['created', 'forked']), seed: seedRecipeSchema }),
  z.object({
    kind: z.literal('imported'),
    winner: idSchema.nullable(),
    winners: z.array(idSchema).optional(),
  }),
]);
export type Origin = z.infer<typeof originSchema>;

/** The private metadata on the last event of each append. It is never hashed or served. */
const sealedNoteSchema = z.object({
  /** On the append that makes the stream a battle. */
  origin: originSchema.optional(),
  /** On any append before that one: the start of a fork or an import that is too long for one append. */
  staged: z.literal(true).optional(),
  /** With `staged`: it will be a fork. */
  fork: z.literal(true).optional(),
  /** The fingerprint of a request that had an idempotency key. */
  request: z.string().optional(),
  /** It is a bot's turn now. */
  bots: z.literal(true).optional(),
  /** When a server has to play a turn or close the battle, unless something is appended first. */
  wakeAt: z.int().optional(),
  secretId: z.string(),
  mac: z.string(),
});
type SealedNote = z.infer<typeof sealedNoteSchema>;
export type AppendNote = Omit<SealedNote, 'secretId' | 'mac'>;

/** The MAC covers the event's hash, which covers the battle's id and every event before it. */
export function sealNote(secret: Secret, hash: string, note: AppendNote): string {
  const text = canonicalJson(note);
  const seal = `"secretId":"${secret.id}","mac":"${secret.mac('append', hash, text)}"}`;
  return text === '{}' ? `{${seal}` : `${text.slice(0, -1)},${seal}`;
}

/** The note as it is stored, whether or not it is genuine. One that is malformed counts as none. */
export function noteOn({ metadata }: Pick<StoredEvent, 'metadata'>): SealedNote | undefined {
  if (metadata === undefined) return undefined;
  try {
    const note: unknown = JSON.parse(metadata);
    // Not the schema's copy: the MAC also covers any field that a later version adds.
    return sealedNoteSchema.safeParse(note).success ? (note as SealedNote) : undefined;
  } catch {
    return undefined;
  }
}

/** Few notes have one, so the others are not parsed. */
export function originOn(event: Pick<StoredEvent, 'metadata'>): Origin | undefined {
  return event.metadata?.includes('"origin"') ? noteOn(event)?.origin : undefined;
}

export type Verdict = 'genuine' | 'forged' | 'unknown-secret';

/** Once a secret is retired its MACs cannot be checked, but a battle that a trusted key signed is still good. */
export function isVouchedFor(
  { trustedKeys }: Keyring,
  verdict: Verdict,
  { signature, hash }: Envelope,
): boolean {
  if (verdict !== 'unknown-secret') return verdict === 'genuine';
  return signature !== undefined && trustedKeys.includes(signature.keyId) && signs(signature, hash);
}

export function judgeNote(keyring: Keyring, hash: string, sealed: SealedNote): Verdict {
  const { secretId, mac, ...note } = sealed;
  const secret = keyring.find(secretId);
  if (!secret) return 'unknown-secret';
  try {
    return isSameMac(mac, secret.mac('append', hash, canonicalJson(note))) ? 'genuine' : 'forged';
  } catch {
    return 'forged';
  }
}
