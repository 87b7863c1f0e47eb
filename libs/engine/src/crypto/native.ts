import { createPrivateKey, createPublicKey, hash, sign, verify } from 'node:crypto';
import type { KeyObject } from 'node:crypto';
import { hmacSha256 } from './native-hmac';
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
    // RFC 8037 asks for the public half too, so a runtime may refuse a key without it.
    return createPrivateKey({ key: fromHex(PRIVATE_HEADER + toHex(secret)), format: 'der', type: 'pkcs8' });
  }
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
