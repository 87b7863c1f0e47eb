import { createHmac, createPrivateKey, createPublicKey, hash, sign, verify } from 'node:crypto';
import type { KeyObject } from 'node:crypto';
import type { Primitives } from './primitives';

/** What a raw Ed25519 key follows in DER (RFC 8410). */
const PRIVATE_HEADER = '302e020100300506032b657004220420';

const toHex = (bytes: Uint8Array): string => Buffer.from(bytes).toString('hex');
const fromHex = (hex: string): Buffer => Buffer.from(hex, 'hex');

// Node reads a key as a JWK ten to twenty times quicker than as DER, and each local battle has a key of its own.
const ED25519 = { kty: 'OKP', crv: 'Ed25519' };

function privateKeyOf(secret: Uint8Array): KeyObject {
  try {
    const d = Buffer.from(secret).toString('base64url');
    return createPrivateKey({ key: { ...ED25519, d, x: '' }, format: 'jwk' });
  } catch {
    // RFC 8037 asks for the public half too, and Node 26 refuses a key without it.
    return createPrivateKey({ key: fromHex(PRIVATE_HEADER + toHex(secret)), format: 'der', type: 'pkcs8' });
  }
}

const BLOCK = 64;
const DIGEST = 32;
const KEY = 32;
const INNER_PAD = 0x36;
const OUTER_PAD = 0x5c;
/** Enough for a roll with the longest entropy. */
const LONGEST_MESSAGE = 192;

// One message is hashed at a time. A view is as costly to make as a hash, so there is one for each length.
const inner = new Uint8Array(BLOCK + LONGEST_MESSAGE).fill(INNER_PAD);
const outer = new Uint8Array(BLOCK + DIGEST).fill(OUTER_PAD);
const innerViews: Uint8Array[] = [];

/** RFC 2104 as two one-shot hashes. For a seed and a short ASCII message that takes 1 µs, and `createHmac` 2.2. */
function hmacSha256(key: Uint8Array, message: string): string {
  if (key.length !== KEY || !putMessage(message)) {
    return createHmac('sha256', key).update(message).digest('hex');
  }
  for (let at = 0; at < KEY; at++) {
    const byte = key[at] ?? 0;
    inner[at] = byte ^ INNER_PAD;
    outer[at] = byte ^ OUTER_PAD;
  }
  const view = (innerViews[message.length] ??= inner.subarray(0, BLOCK + message.length));
  const digest = hash('sha256', view, 'binary');
  for (let at = 0; at < DIGEST; at++) outer[BLOCK + at] = digest.charCodeAt(at);
  return hash('sha256', outer);
}

/** False for one that is long, or not ASCII. */
function putMessage(message: string): boolean {
  if (message.length > LONGEST_MESSAGE) return false;
  for (let at = 0; at < message.length; at++) {
    const code = message.charCodeAt(at);
    if (code > 0x7f) return false;
    inner[BLOCK + at] = code;
  }
  return true;
}

export const primitives: Primitives = {
  sha256: (data) => hash('sha256', data),
  hmacSha256,
  ed25519Signer(secret) {
    const key = privateKeyOf(secret);
    const { x = '' } = key.export({ format: 'jwk' });
    return {
      publicKey: Buffer.from(x, 'base64url').toString('hex'),
      sign: (message) => toHex(sign(null, fromHex(message), key)),
    };
  },
  ed25519Verify(publicKey, message, signature) {
    const x = fromHex(publicKey).toString('base64url');
    const key = createPublicKey({ key: { ...ED25519, x }, format: 'jwk' });
    return verify(null, fromHex(message), key, fromHex(signature));
  },
  toHex,
  fromHex,
};
