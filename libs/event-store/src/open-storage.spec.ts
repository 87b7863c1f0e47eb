import { inspect } from 'node:util';
import { StoreMisconfigured, StoreUnavailable } from '.';
import { freePort } from './testing';
import { perTest } from './testing/test-storage';

const { open } = perTest();

it.each([
  ['data/skald.db', /must start with sqlite:/],
  ['mysql://ann:hunter2@127.0.0.1/skald', /must start with sqlite:/],
  ['sqlite:', /file path/],
  ['sqlite::memory:', /file path/],
  ['sqlite://ann:hunter2@127.0.0.1/skald', /file path/],
  ['postgres://ann:hunter2@127.0.0.1:port/skald', /PostgreSQL store URL/],
  ['postgres://127.0.0.1:1/hunter2@127.0.0.1/skald', /percent-encoded/],
  ['postgresql://ann:hunter2@127.0.0.1:1/skald?sslrootcert=missing.pem', /missing\.pem/],
  ['kurrentdb://ann:hunter2@', /KurrentDB store URL/],
  ['kurrentdb://ann:hunter2%@127.0.0.1:1', /percent-encoded/],
  ['kurrentdb://ann:hunter2@127.0.0.1:1?tsl=false', /no option "tsl"/],
  ['kurrentdb://ann:hunter2@127.0.0.1:1?tls=perhaps', /true or false/],
  ['kurrentdb://ann:hunter2@127.0.0.1:1?namespace=a.b', /namespace/],
])('refuses %s with its cause and without its password', async (url, cause) => {
  const error = await open(url).catch((thrown) => thrown);

  expect(error).toBeInstanceOf(StoreMisconfigured);
  expect(error.message).toMatch(cause);
  expect(inspect(error, { depth: null })).not.toContain('hunter2');
});

it.each(['postgres://ann:hunter2@HOST/skald', 'kurrentdb://ann:hunter2@HOST?tls=false'])(
  'says where %s was looked for, without its password',
  async (url) => {
    const host = `127.0.0.1:${await freePort()}`;

    const error = await open(url.replace('HOST', host)).catch((thrown) => thrown);

    expect(error).toBeInstanceOf(StoreUnavailable);
    expect(error.message).toContain(host);
    expect(inspect(error, { depth: null })).not.toContain('hunter2');
  },
);
