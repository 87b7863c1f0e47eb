import { createHmac, createPrivateKey } from 'node:crypto';
import fc from 'fast-check';
import { primitives } from './native';

jest.mock('node:crypto', () => {
  const actual = jest.requireActual('node:crypto');
  return { ...actual, createPrivateKey: jest.fn(actual.createPrivateKey) };
});

describe("Node's primitives", () => {
  it('give the HMAC that createHmac does, for any key and message', () => {
    const keys = fc.oneof(
      fc.uint8Array({ minLength: 32, maxLength: 32 }),
      fc.uint8Array({ maxLength: 80, size: 'max' }),
    );
    const messages = fc.oneof(fc.string({ maxLength: 260, size: 'max' }), fc.string({ unit: 'binary' }));
    fc.assert(
      fc.property(keys, messages, (key, message) => {
        expect(primitives.hmacSha256(key, message)).toBe(
          createHmac('sha256', key).update(message).digest('hex'),
        );
      }),
      { numRuns: 2000 },
    );
  });

  it.each([
    ['on this Node', false],
    ['on a Node that refuses a JWK without its public half', true],
  ])('give the key and the signature of the second test vector of RFC 8032, %s', (_, refuses) => {
    if (refuses) {
      jest.mocked(createPrivateKey).mockImplementationOnce(() => {
        throw new TypeError('Invalid JWK OKP key');
      });
    }
    const secret = '4ccd089b28ff96da9db6c346ec114e0f5b8a319f35aba624da8cf6ed4fb8a6fb';
    const signer = primitives.ed25519Signer(primitives.fromHex(secret));
    const signature = signer.sign('72');

    if (refuses) {
      expect(createPrivateKey).toHaveBeenLastCalledWith(expect.objectContaining({ format: 'der' }));
    }
    expect(signer.publicKey).toBe('3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c');
    expect(signature).toBe(
      '92a009a9f0d4cab8720e820b5f642540a2b27b5416503f8fb3762223ebdb69da085ac1e43e15996e458f3613d0f11d8c387b2eaeb4302aeeb00d291612bb0c00',
    );
    expect(primitives.ed25519Verify(signer.publicKey, '72', signature)).toBe(true);
    expect(primitives.ed25519Verify(signer.publicKey, '73', signature)).toBe(false);
  });
});
