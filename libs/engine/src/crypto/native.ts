import { createHmac, createPrivateKey, createPublicKey, hash, sign, verify } from 'node:crypto';
import type { Primitives } from './primitives';

// Node takes raw Ed25519 keys only inside these fixed DER headers (RFC 8410).
const PRIVATE_HEADER = '302e020100300506032b657004220420';
const PUBLIC_HEADER = '302a300506032b6570032100';

const toHex = (bytes: Uint8Array): string => Buffer.from(bytes).toString('hex');
const fromHex = (hex: string): Buffer => Buffer.from(hex, 'hex');

export const primitives: Primitives = {
  sha256: (data) => hash('sha256', data),
  hmacSha256: (key, message) => createHmac('sha256', key).update(message).digest('hex'),
  ed25519Signer(secret) {
    const key = createPrivateKey({
      key: fromHex(PRIVATE_HEADER + toHex(secret)),
      format: 'der',
      type: 'pkcs8',
    });
    return {
      publicKey: toHex(createPublicKey(key).export({ format: 'der', type: 'spki' })).slice(
        PUBLIC_HEADER.length,
      ),
      sign: (message) => toHex(sign(null, fromHex(message), key)),
    };
  },
  ed25519Verify(publicKey, message, signature) {
    const key = createPublicKey({ key: fromHex(PUBLIC_HEADER + publicKey), format: 'der', type: 'spki' });
    return verify(null, fromHex(message), key, fromHex(signature));
  },
  toHex,
  fromHex,
};
