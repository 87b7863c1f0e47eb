import { ed25519 } from '@noble/curves/ed25519.js';
import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex as toHex, hexToBytes as fromHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Primitives } from './primitives';

export const primitives: Primitives = {
  sha256: (data) => toHex(sha256(typeof data === 'string' ? utf8ToBytes(data) : data)),
  hmacSha256: (key, message) => toHex(hmac(sha256, key, utf8ToBytes(message))),
  ed25519Signer: (secret) => ({
    publicKey: toHex(ed25519.getPublicKey(secret)),
    sign: (message) => toHex(ed25519.sign(fromHex(message), secret)),
  }),
  // By RFC 8032, as Node does, and not by the laxer ZIP 215.
  ed25519Verify: (publicKey, message, signature) =>
    ed25519.verify(fromHex(signature), fromHex(message), fromHex(publicKey), { zip215: false }),
  toHex,
  fromHex,
};
