import { createPrivateKey, createPublicKey, sign, verify } from 'node:crypto';
import type { KeyObject } from 'node:crypto';
import type { Receipt, Signature } from '../rules';
import { canonicalJson, sha256 } from './canonical-json';

// Node takes raw Ed25519 keys only inside these fixed DER headers (RFC 8410).
const PRIVATE_HEADER = Buffer.from('302e020100300506032b657004220420', 'hex');
const PUBLIC_HEADER = Buffer.from('302a300506032b6570032100', 'hex');

export class SigningKey {
  /** The public key, in hex. */
  readonly keyId: string;
  readonly #key: KeyObject;

  constructor(secret: Uint8Array) {
    this.#key = createPrivateKey({
      key: Buffer.concat([PRIVATE_HEADER, secret]),
      format: 'der',
      type: 'pkcs8',
    });
    const publicKey = createPublicKey(this.#key).export({ format: 'der', type: 'spki' });
    this.keyId = publicKey.subarray(PUBLIC_HEADER.length).toString('hex');
  }

  /** Signs the 32 bytes of a hex hash. */
  sign(hash: string): Signature {
    return {
      keyId: this.keyId,
      alg: 'Ed25519',
      value: sign(null, Buffer.from(hash, 'hex'), this.#key).toString('hex'),
    };
  }

  receipt({ battleId, version, hash }: Omit<Receipt, 'signature'>): Receipt {
    return { battleId, version, hash, signature: this.sign(hashOfReceipt({ battleId, version, hash })) };
  }
}

export function publicKeyOf(keyId: string): KeyObject {
  return createPublicKey({
    key: Buffer.concat([PUBLIC_HEADER, Buffer.from(keyId, 'hex')]),
    format: 'der',
    type: 'spki',
  });
}

/** Whether the key that the signature names made it. Whether that key deserves trust is another question. */
export function signs({ keyId, value }: Signature, hash: string): boolean {
  return verify(null, Buffer.from(hash, 'hex'), publicKeyOf(keyId), Buffer.from(value, 'hex'));
}

export function hashOfReceipt({ battleId, version, hash }: Omit<Receipt, 'signature'>): string {
  return sha256(canonicalJson({ battleId, version, hash }));
}
