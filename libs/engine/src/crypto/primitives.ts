/**
 * All the cryptography that the kernel uses. `#crypto` is Node's own where there is Node, and plain JavaScript
 * anywhere else: a browser's is asynchronous, which a die in the middle of a rule cannot wait for.
 * Hashes, public keys and signatures are in hex.
 */
export interface Primitives {
  sha256(data: string | Uint8Array): string;
  hmacSha256(key: Uint8Array, message: string): string;
  ed25519Signer(secret: Uint8Array): Signer;
  ed25519Verify(publicKey: string, message: string, signature: string): boolean;
  toHex(bytes: Uint8Array): string;
  fromHex(hex: string): Uint8Array;
}

export interface Signer {
  readonly publicKey: string;
  sign(message: string): string;
}
