import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { StoreMisconfigured } from '..';
import { describeOwnPostgres, eventually, queryPostgres } from '../testing';
import { moves, perTest } from '../testing/test-storage';

const NEW_KEY = 'openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2';

describeOwnPostgres('TLS', (postgres) => {
  const { open, folder } = perTest();
  let url: string;
  beforeAll(async () => {
    url = Object.assign(new URL(await postgres().createStore()), { hostname: '127.0.0.1' }).href;
  });

  async function expectHint(options: string, hint: RegExp, store = url) {
    const opening = open(`${store}?${options}`);
    await expect(opening).rejects.toThrow(StoreMisconfigured);
    await expect(opening).rejects.toThrow(hint);
  }

  it('is a misconfiguration where the database has none', () =>
    expectHint('sslmode=verify-full', /does not support SSL.*Turn on ssl/));

  describe('with a private authority', () => {
    let authority: string;
    beforeAll(async () => {
      // PostgreSQL makes the files itself, so that they are in its data folder and its own, in a container too.
      const commands = [
        `${NEW_KEY} -subj /CN=authority -keyout ca.key -out ca.crt`,
        `${NEW_KEY} -subj /CN=db -addext subjectAltName=IP:127.0.0.1 -CA ca.crt -CAkey ca.key -keyout server.key -out server.crt`,
        'chmod 600 server.key',
      ];
      await queryPostgres(url, `copy (select where false) to program '${commands.join(' && ')}'`);
      await queryPostgres(url, 'alter system set ssl = on');
      const [{ file }] = await queryPostgres(url, `select pg_reload_conf(), pg_read_file('ca.crt') as file`);
      authority = String(file);
      await eventually(() => queryPostgres(`${url}?sslmode=no-verify`, 'select'));
    });
    const trusting = () => {
      writeFileSync(join(folder(), 'ca.crt'), authority);
      return `sslmode=verify-full&sslrootcert=${join(folder(), 'ca.crt')}`;
    };

    it('is a misconfiguration until the URL does as the hint says', async () => {
      await expectHint('sslmode=require', /unable to verify.*sslrootcert=<file>.*sslmode=no-verify/);

      await (await open(`${url}?${trusting()}`)).events.append('a', 0, moves(1));
      await (await open(`${url}?sslmode=no-verify`)).events.append('a', 1, moves(1));
    });

    it('is a misconfiguration under a name that the certificate is not for', () =>
      expectHint(trusting(), /Use a host name/, url.replace('127.0.0.1', 'localhost')));

    it("is a misconfiguration with a client's key that is none", () => {
      const key = join(folder(), 'ca.crt');
      return expectHint(`${trusting()}&sslcert=${key}&sslkey=${key}`, /Check .* sslkey/);
    });
  });
});
