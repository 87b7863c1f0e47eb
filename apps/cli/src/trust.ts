import { createPublicKey } from 'node:crypto';
import { hashSchema, receiptSchema } from '@skald/engine';
import type { Trust, Verification } from '@skald/engine';
import { z } from 'zod';
import { JsonFile, readText } from './files';
import { Refused } from './terminal';

export interface TrustOptions {
  readonly key?: readonly string[];
  readonly receipt?: string;
}

export function trustFrom({ key, receipt }: TrustOptions): Trust {
  return {
    trustedKeys: key?.flatMap(keyIdsIn),
    receipts: receipt === undefined ? [] : [new JsonFile(receipt).as(receiptSchema)],
  };
}

function keyIdsIn(argument: string): string[] {
  const hex = /^[0-9a-f]{64}$/i;
  if (!hex.test(argument) && /^[0-9a-f]{16,}$/i.test(argument)) {
    throw new Refused(`a key has 64 hex digits, and ${argument} has ${argument.length}`);
  }
  const written = hex.test(argument) ? argument : readText(argument);
  const text = written.trim();
  if (hex.test(text)) return [text.toLowerCase()];
  if (text.startsWith('{')) {
    return new JsonFile(argument, written)
      .as(z.object({ keys: z.array(z.object({ keyId: hashSchema })) }))
      .keys.map(({ keyId }) => keyId);
  }
  try {
    const { crv, x = '' } = createPublicKey(text).export({ format: 'jwk' });
    if (crv === 'Ed25519') return [Buffer.from(x, 'base64url').toString('hex')];
  } catch {
    // Refused below, with the forms that a key may take.
  }
  throw new Refused(
    `${argument} holds no Ed25519 public key: expected 64 hex digits, a PEM, or the reply of /v1/keys`,
  );
}

export function describeVerification({
  ok,
  checks,
  signerChecked,
  inheritedEvents,
  firstBadVersion,
  reason,
}: Verification): string[] {
  const lines = checks.map(
    ({ name, status, detail }) => `  ${status.padEnd(7)}  ${name.padEnd(12)}  ${detail}`,
  );
  if (!ok) {
    return [
      ...lines,
      `FAILED${firstBadVersion === undefined ? '' : ` at version ${firstBadVersion}`}: ${String(reason)}`,
    ];
  }
  const isPlayed = checks.some(({ name, status }) => name === 're-execution' && status === 'passed');
  const verdict = isPlayed
    ? `Verified${inheritedEvents === undefined ? '' : ` from version ${inheritedEvents + 1} only, where it was forked`}.`
    : 'Consistent so far, but its rolls cannot be checked until the battle ends.';
  return [
    ...lines,
    `${verdict} ${signerChecked ? 'The signer was checked.' : 'The signer was not checked.'}`,
  ];
}
