import { canonicalJson, signs } from '@skald/engine';
import type { Envelope } from '@skald/engine';
import type { StoredEvent } from '@skald/event-store';
import { isSameMac } from '../../secrets/keyring';
import type { Keyring, Secret } from '../../secrets/keyring';

/** What a server needs to derive a battle's seed. Without the secret it gives nothing away. */
export interface SeedRecipe {
  readonly secretId: string;
  readonly nonce: string;
  /** For a chosen seed: what turns the derived one into it. */
  readonly mask?: string;
}

export type Origin =
  | { readonly kind: 'created' | 'forked'; readonly seed: SeedRecipe }
  | { readonly kind: 'imported'; readonly winner: string | null };

/** The private metadata on the last event of each append. It is never hashed or served. */
export interface AppendNote {
  /** On the append that makes the stream a battle. */
  readonly origin?: Origin;
  /** On any append before that one: the start of a fork or an import that is too long for one append. */
  readonly staged?: true;
  /** The fingerprint of a request that had an idempotency key. */
  readonly request?: string;
  /** It is a bot's turn now. */
  readonly bots?: true;
  /** When a server has to play a turn, unless something is appended first. */
  readonly wakeAt?: number;
}

type SealedNote = AppendNote & { readonly secretId: string; readonly mac: string };

/** The MAC covers the event's hash, which covers the battle's id and every event before it. */
export function sealNote(secret: Secret, hash: string, note: AppendNote): string {
  const text = canonicalJson(note);
  const seal = `"secretId":"${secret.id}","mac":"${secret.mac('append', hash, text)}"}`;
  return text === '{}' ? `{${seal}` : `${text.slice(0, -1)},${seal}`;
}

/** The note as it is stored, whether or not it is genuine. */
export function noteOn({ metadata }: StoredEvent): SealedNote | undefined {
  if (metadata === undefined) return undefined;
  try {
    return (JSON.parse(metadata) as SealedNote | null) ?? undefined;
  } catch {
    return undefined;
  }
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
