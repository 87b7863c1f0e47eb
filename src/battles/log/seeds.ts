import { randomBytes } from 'node:crypto';
import { Seed } from '@skald/engine';
import type { Keyring } from '../../secrets/keyring';
import type { Origin, SeedRecipe } from './append-note';

/** A seed for a new battle (a secret one, unless one was chosen), and the recipe to store in its place. */
export function newSeed(
  { newest }: Keyring,
  battleId: string,
  chosen?: Seed,
): { seed: Seed; recipe: SeedRecipe } {
  const recipe = { secretId: newest.id, nonce: randomBytes(16).toString('base64url') };
  const derived = newest.derive('seed', battleId, recipe.nonce);
  if (!chosen) return { seed: new Seed(derived), recipe };
  return { seed: chosen, recipe: { ...recipe, mask: xor(derived, chosen.reveal()).toString('base64url') } };
}

/** Undefined for an imported battle, and for one whose secret has been retired. */
export function seedOf(keyring: Keyring, battleId: string, origin: Origin): Seed | undefined {
  if (origin.kind === 'imported') return undefined;
  const { secretId, nonce, mask } = origin.seed;
  const derived = keyring.find(secretId)?.derive('seed', battleId, nonce);
  return derived && new Seed(mask === undefined ? derived : xor(derived, Buffer.from(mask, 'base64url')));
}

function xor(a: Uint8Array, b: Uint8Array): Buffer {
  return Buffer.from(a.map((byte, i) => byte ^ (b[i] ?? 0)));
}
