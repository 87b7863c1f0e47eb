import { generateKeyPairSync } from 'node:crypto';
import { keyIdsIn } from './keys';

function newKey() {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  return {
    id: Buffer.from(publicKey.export({ format: 'jwk' }).x, 'base64url').toString('hex'),
    pem: publicKey.export({ format: 'pem', type: 'spki' }).toString(),
    secret: privateKey.export({ format: 'pem', type: 'pkcs8' }).toString(),
  };
}

const [one, other] = [newKey(), newKey()];

it('reads keys as people paste them', () => {
  const reply = JSON.stringify({ keys: [{ keyId: one.id, pem: one.pem }, { keyId: other.id }] }, null, 2);
  for (const text of [
    `\ufeff ${one.id.toUpperCase()}\u00a0\r\n${other.id}\n${one.id}`,
    `"${one.id}", "${other.id}"`,
    `${one.pem}${other.pem}`.replaceAll('\n', '\r\n'),
    `\ufeff${reply}`,
  ]) {
    expect(keyIdsIn(text)).toEqual([one.id, other.id]);
  }
});

it('takes none of a text that has anything else in it', () => {
  const curve = generateKeyPairSync('ec', { namedCurve: 'P-256' }).publicKey.export({
    format: 'pem',
    type: 'spki',
  });
  expect(keyIdsIn(`${one.id} ${other.id.slice(1)}`)).toMatchObject({
    detail: 'A key has 64 hex digits, and this has 63.',
  });
  for (const text of ['', `key: ${one.id}`, one.secret, String(curve), '{"keys":[]}', '{"keys"']) {
    expect(keyIdsIn(text)).toMatchObject({ detail: expect.stringContaining('an Ed25519 PEM') });
  }
});
