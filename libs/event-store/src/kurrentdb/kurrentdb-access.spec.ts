import { execFile, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ServerCredentials } from '@grpc/grpc-js';
import { StoreMisconfigured, StoreUnavailable } from '..';
import { KurrentDbTestServer } from '../testing/kurrentdb-test-server';
import { moves, perTest, readEverything } from '../testing/test-storage';

const run = promisify(execFile);
const { open, folder, afterwards } = perTest();

async function start(credentials?: ServerCredentials) {
  const server = await KurrentDbTestServer.start(undefined, credentials);
  afterwards(() => server.dispose());
  return server;
}

async function expectMisconfigured(call: Promise<unknown>, cause: RegExp) {
  await expect(call).rejects.toThrow(StoreMisconfigured);
  await expect(call).rejects.toThrow(cause);
}

describe('a KurrentDB user', () => {
  let server: KurrentDbTestServer;
  beforeEach(async () => {
    server = await start();
    server.users.set('ann:p@ßs', 'admin').set('bob:pass', 'user').set('cat:pass', 'reader');
  });
  const ANN = 'ann:p%40%C3%9Fs@';
  const openAs = (login: string) => open(server.url.replace('//', `//${login}`));

  it.each([
    ['has the wrong password', 'ann:wrong@', /refused the user name or password/],
    ['may not read $all', 'bob:pass@', /read \$all: .*\$admins/],
    ['is not named', '', /read \$all/],
    ['may not write', 'cat:pass@', /write to skald\.\$schema/],
  ])('who %s is refused at the start, with nothing written', async (_, login, cause) => {
    await expectMisconfigured(openAs(login), cause);
    expect(server.log.all).toEqual([]);
  });

  it('who loses a right is told which, and goes on once it is back', async () => {
    const { events } = await openAs(ANN);

    server.users.set('ann:p@ßs', 'user');
    await expectMisconfigured(events.readAll(events.start, 1), /read \$all/);
    server.users.set('ann:p@ßs', 'reader');
    await expectMisconfigured(events.append('a', 0, moves(1)), /write to skald\.a/);

    server.users.set('ann:p@ßs', 'admin');
    await events.append('a', 0, moves(1));
    expect(await readEverything(events)).toHaveLength(1);
  });
});

const hasOpenSsl = spawnSync('openssl', ['version']).status === 0;

(hasOpenSsl ? describe : describe.skip)('KurrentDB over TLS', () => {
  let certificate: string;
  let key: string;
  beforeEach(async () => {
    [certificate, key] = [join(folder(), 'node.crt'), join(folder(), 'node.key')];
    await run('openssl', [
      ...'req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=localhost'.split(' '),
      ...['-addext', 'subjectAltName=DNS:localhost', '-keyout', key, '-out', certificate],
    ]);
  });

  const secureUrl = async (wantsCertificate = false) => {
    const pair = { private_key: readFileSync(key), cert_chain: readFileSync(certificate) };
    const server = await start(ServerCredentials.createSsl(pair.cert_chain, [pair], wantsCertificate));
    server.users.set('ann:pass', 'admin');
    return `kurrentdb://ann:pass@localhost:${server.port}`;
  };

  it('trusts an unknown certificate only when the URL says to', async () => {
    const url = await secureUrl();

    await expect(open(url)).rejects.toThrow(/self.signed certificate/);
    await expect(open(`${url}?tlsCAFile=${certificate}`)).resolves.toBeDefined();
    await expect(open(`${url}?tlsVerifyCert=false`)).resolves.toBeDefined();
    await expectMisconfigured(open(`${url}?tlsCAFile=missing.crt`), /missing\.crt/);
  });

  it("presents the user's certificate", async () => {
    const url = `${await secureUrl(true)}?tlsCAFile=${certificate}`;

    await expect(open(url)).rejects.toThrow(StoreUnavailable);
    await expect(open(`${url}&userCertFile=${certificate}&userKeyFile=${key}`)).resolves.toBeDefined();
  });

  it("trusts Node's authorities, on a system that has none of its own", async () => {
    const script = `require(process.argv[1]).openStorage(process.argv[2], { dataFolder: '.' })
      .then((storage) => storage.events.head().then(console.log).then(() => storage.close()))`;
    const register = join(__dirname, '../testing/register.cjs');

    const { stdout } = await run(
      process.execPath,
      ['-r', register, '-e', script, join(__dirname, '..'), await secureUrl()],
      { cwd: folder(), env: { NODE_EXTRA_CA_CERTS: certificate, SSL_CERT_FILE: key, SSL_CERT_DIR: 'none' } },
    );

    expect(stdout).toMatch(/^\d+\/\d+\n$/);
  });
});
