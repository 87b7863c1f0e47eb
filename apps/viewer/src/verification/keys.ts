import { hashSchema, Refusal } from '@skald/engine/rules';
import { z } from 'zod';

const KEY_DIGITS = 64;
const PEM = /-----BEGIN PUBLIC KEY-----([^-]*)-----END PUBLIC KEY-----/g;
/** An Ed25519 public key in a PEM is always these 12 bytes and then its own 32. */
const ED25519_PEM = /^MCowBQYDK2VwAyEA([A-Za-z0-9+/]{43}=)$/;
const FORMS = 'A key is 64 hex digits, an Ed25519 PEM, or the reply of /v1/keys.';

const keysReplySchema = z.object({ keys: z.array(z.object({ keyId: hashSchema })).min(1) });

/** The ids of the public keys in pasted text. */
export function keyIdsIn(text: string): string[] | Refusal {
  if (text.trimStart().startsWith('{')) return keyIdsInReply(text);
  const words = text
    .replace(PEM, (pem, body: string) => ` ${hexOf(body.replace(/\s/g, '')) ?? pem} `)
    .toLowerCase()
    .split(/[\s,;"']+/)
    .filter(Boolean);
  const wrong = words.find((word) => !hashSchema.safeParse(word).success);
  if (wrong === undefined && words.length > 0) return [...new Set(words)];
  const isHex = /^[0-9a-f]{16,}$/.test(wrong ?? '');
  return new Refusal(
    'bad-key',
    isHex ? `A key has ${KEY_DIGITS} hex digits, and this has ${wrong?.length}.` : FORMS,
  );
}

function keyIdsInReply(text: string): string[] | Refusal {
  try {
    return keysReplySchema.parse(JSON.parse(text.trim())).keys.map(({ keyId }) => keyId);
  } catch {
    return new Refusal('bad-key', FORMS);
  }
}

function hexOf(base64: string): string | undefined {
  const [, key] = ED25519_PEM.exec(base64) ?? [];
  return key && Array.from(atob(key), (byte) => byte.charCodeAt(0).toString(16).padStart(2, '0')).join('');
}
