import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { freePort } from './loopback';
import { databasesOn, type OwnPostgres } from './postgres-server';

const DEBIAN_VERSIONS = '/usr/lib/postgresql';

/** The folder with PostgreSQL's server programs: on the PATH, or where Debian keeps them. */
export function findPostgresBinaries(): string | undefined {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  const debian = versions.sort((a, b) => Number(b) - Number(a)).map((v) => join(DEBIAN_VERSIONS, v, 'bin'));
  return [...(process.env.PATH ?? '').split(delimiter), ...debian].find((folder) =>
    ['initdb', 'pg_ctl', 'postgres'].every((program) => existsSync(join(folder, program))),
  );
}

export async function startLocalPostgres(binaries: string): Promise<OwnPostgres> {
  const owner = ownerOfCluster();
  const folder = mkdtempSync(join(tmpdir(), 'skald-postgres-'));
  if (owner) chownSync(folder, owner.uid, owner.gid);
  const options = {
    ...owner,
    cwd: folder,
    env: { ...process.env, LC_ALL: 'C', PGDATA: join(folder, 'data') },
  };
  const pgCtl = join(binaries, 'pg_ctl');
  const run = async (program: string, ...args: string[]) =>
    void (await promisify(execFile)(program, args, options));

  // Cleans up when its input closes, which also happens if this process is killed.
  const script = 'read _; "$0" stop --mode=immediate; rm -rf "$1"';
  const janitor = spawn('sh', ['-c', script, pgCtl, folder], {
    ...options,
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  janitor.unref();
  const cleanedUp = once(janitor, 'exit');
  const dispose = async () => {
    janitor.ref();
    janitor.stdin.end();
    await cleanedUp;
  };

  const port = await freePort();
  const log = join(folder, 'log');
  const settings = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''`;
  const start = () =>
    run(pgCtl, 'start', '--wait', '--log', log, '-o', settings).catch((cause) => {
      throw new Error(`PostgreSQL did not start:\n${readFileSync(log, 'utf8')}`, { cause });
    });

  try {
    await run(join(binaries, 'initdb'), '--username=skald', '--auth=trust', '--encoding=UTF8', '--no-sync');
    await start();
  } catch (error) {
    await dispose();
    throw error;
  }
  return {
    createStore: databasesOn(`postgres://skald@127.0.0.1:${port}/postgres`).createStore,
    start,
    stop: () => run(pgCtl, 'stop', '--mode=fast'),
    crash: () => run(pgCtl, 'stop', '--mode=immediate'),
    dispose,
  };
}

/** PostgreSQL refuses to run as root. */
function ownerOfCluster(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) =>
    Number(execFileSync('sh', ['-c', `id ${flag} postgres 2>/dev/null || id ${flag} nobody`]));
  return { uid: id('-u'), gid: id('-g') };
}
