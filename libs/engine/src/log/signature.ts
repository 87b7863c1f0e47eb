import { primitives } from '#crypto';
import type { Signer } from '../crypto/primitives';
import type { Receipt, Signature } from '../rules';
import { canonicalJson, sha256 } from './canonical-json';

export class SigningKey {
  /** The public key, in hex. */
  readonly keyId: string;
  readonly #signer: Signer;

  constructor(secret: Uint8Array) {
    this.#signer = primitives.ed25519Signer(secret);
    this.keyId = this.#signer.publicKey;
  }

  /** Signs the 32 bytes of a hex hash. */
  sign(hash: string): Signature {
    return { keyId: this.keyId, alg: 'Ed25519', value: this.#signer.sign(hash) };
  }

  receipt({ battleId, version, hash }: Omit<Receipt, 'signature'>): Receipt {
    return { battleId, version, hash, signature: this.sign(hashOfReceipt({ battleId, version, hash })) };
  }
}

/** Whether the key that the signature names made it. Whether that key deserves trust is another question. */
export function signs({ keyId, value }: Signature, hash: string): boolean {
  return primitives.ed25519Verify(keyId, hash, value);
}

export function hashOfReceipt({ battleId, version, hash }: Omit<Receipt, 'signature'>): string {
  return sha256(canonicalJson({ battleId, version, hash }));
}
