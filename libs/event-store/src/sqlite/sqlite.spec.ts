import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { sql } from 'kysely';
import { type EventStore, SchemaTooNew, StoreMisconfigured, StoreUnavailable } from '..';
import { canMount, eventually, mountSmallDisk } from '../testing';
import { moves, perTest, readEverything } from '../testing/test-storage';
import { SqliteFile } from './sqlite-file';
import { EVENTS_FILE } from './sqlite-schema';

const { open, folder, afterwards } = perTest();
const path = () => join(folder(), 'skald.db');
const url = () => `sqlite:${path()}`;

function connect(file = path()) {
  const db = new Database(file);
  afterwards(() => db.close());
  return db;
}

function startWriter(name: string, fileSizeLimit = 'unlimited') {
  const node = [
    process.execPath,
    '-r',
    '../testing/register.cjs',
    '../testing/writer-process.ts',
    url(),
    name,
  ];
  const child = spawn('sh', ['-c', `ulimit -f ${fileSizeLimit}; exec "$@"`, 'sh', ...node], {
    cwd: __dirname,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const acknowledged: string[] = [];
  createInterface(child.stdout).on('line', (line) => acknowledged.push(line));
  const ended = once(child, 'close');
  const kill = () => (child.kill('SIGKILL'), ended);
  afterwards(kill);
  return { acknowledged, ended, kill };
}

async function expectWholeAppends(store: EventStore, acknowledged: string[]) {
  const events = await readEverything(store);
  const stored = new Set(events.map(({ stream, version }) => `${stream} ${version}`));
  const lastVersions = new Map(events.map(({ stream, version }) => [stream, version]));
  expect(acknowledged.length).toBeGreaterThan(0);
  expect(acknowledged.filter((line) => !stored.has(line))).toEqual([]);
  expect([...lastVersions].filter(([, version]) => version % 3 !== 0)).toEqual([]);
}

describe('opening a SQLite store', () => {
  it('creates its folders, and keeps the read models beside it', async () => {
    await (await open(`sqlite:${folder()}/a/b/game.db`)).close();
    expect(readdirSync(join(folder(), 'a/b')).sort()).toEqual(['game.db', 'game.views.db']);
  });

  it('uses a write-ahead log that is flushed at every commit', async () => {
    const file = await SqliteFile.open(path(), EVENTS_FILE);
    afterwards(() => file.db.close());
    expect(file.db.pragma('journal_mode', { simple: true })).toBe('wal');
    expect(file.numberPragma('synchronous')).toBe(2);
    expect(file.numberPragma('fullfsync')).toBe(1);
  });

  it.each([
    ['text', () => writeFileSync(path(), 'Dear diary, '.repeat(50))],
    ["another program's database", () => connect().exec('create table events (id)')],
  ])('refuses %s, and leaves it as it was', async (_, create) => {
    create();
    const before = readFileSync(path());

    await expect(open(url())).rejects.toEqual(new StoreMisconfigured(`${path()} is not a Skald database`));

    expect(readFileSync(path()).equals(before)).toBe(true);
  });

  it('refuses a folder', async () => {
    mkdirSync(path());
    await expect(open(url())).rejects.toThrow('it is a folder');
  });

  it('refuses a newer schema', async () => {
    await (await open(url())).close();
    connect().pragma('user_version = 99');
    await expect(open(url())).rejects.toThrow(SchemaTooNew);
  });

  it('discards the read models of a store that was deleted, and only those', async () => {
    const tables = async () => {
      const storage = await open(url());
      const found = await storage.readModels.introspection.getTables();
      await sql`create table if not exists battles (id text)`.execute(storage.readModels);
      await storage.close();
      return found.map((table) => table.name);
    };
    await tables();
    expect(await tables()).toEqual(['battles']);

    rmSync(path());

    expect(await tables()).toEqual([]);
  });
});

describe("another connection's write lock", () => {
  it('is awaited while the event loop runs and reads go on', async () => {
    const { events } = await open(url());
    const other = connect().exec('begin immediate');

    const append = events.append('a', 0, moves(1));
    await sleep(50);
    expect(await events.read('a', 0, 1)).toEqual([]);
    other.exec('commit');

    await expect(append).resolves.toBeUndefined();
  });

  it('makes the store and its read models unavailable if it is kept, until it is released', async () => {
    const { events, readModels } = await open(url());
    const others = [connect(), connect(join(folder(), 'skald.views.db'))];
    const writes = () => [
      events.append('a', 0, moves(1)),
      events.checkWritable!(),
      sql`create table t (id)`.execute(readModels),
    ];

    for (const other of others) other.exec('begin immediate');
    await Promise.all(writes().map((write) => expect(write).rejects.toThrow(StoreUnavailable)));

    for (const other of others) other.exec('commit');
    await Promise.all(writes());
  });
});

it('keeps every acknowledged append, whole, when processes that opened it together are killed', async () => {
  const writers = ['a', 'b', 'c'].map((name) => startWriter(name));
  await eventually(() =>
    writers.forEach(({ acknowledged }) => expect(acknowledged.length).toBeGreaterThan(100)),
  );

  for (const writer of writers) expect(await writer.kill()).toEqual([null, 'SIGKILL']);

  const { events, readModels } = await open(url());
  await expectWholeAppends(
    events,
    writers.flatMap((writer) => writer.acknowledged),
  );
  expect(connect().pragma('integrity_check', { simple: true })).toBe('ok');
  expect((await sql`pragma integrity_check`.execute(readModels)).rows).toEqual([{ integrity_check: 'ok' }]);
});

describe('a full disk', () => {
  it('met as a limit on file size is an outage that loses nothing acknowledged', async () => {
    const writer = startWriter('a', '1024');

    expect(await writer.ended).toEqual([0, null]);

    await expectWholeAppends((await open(url())).events, writer.acknowledged);
  });

  // Mounting takes privileges. Without them, the test above stands in for this one.
  (canMount() ? it : it.skip)('is an outage that ends when there is room again', async () => {
    afterwards(mountSmallDisk(folder(), 2));
    const ballast = join(folder(), 'ballast');
    writeFileSync(ballast, Buffer.alloc(1024 * 1024));
    const { events, readModels } = await open(url());
    let version = 0;
    const fill = async () => {
      for (; ; version += 3) await events.append('a', version, moves(3, version + 1));
    };
    const project = () =>
      readModels.transaction().execute((db) => sql`create table t as select zeroblob(99999)`.execute(db));

    await expect(fill()).rejects.toMatchObject({ name: 'StoreUnavailable', cause: { code: 'SQLITE_FULL' } });
    await expect(project()).rejects.toThrow(StoreUnavailable);
    expect(await readEverything(events)).toMatchObject(moves(version));

    rmSync(ballast);
    await events.append('a', version, moves(3, version + 1));
    await project();
    expect(await readEverything(events)).toMatchObject(moves(version + 3));
  });

  (canMount() ? it : it.skip)('is not taken to have room because a failed append left a little', async () => {
    afterwards(mountSmallDisk(folder(), 2));
    const { events } = await open(url());
    const ballast = join(folder(), 'ballast');
    const { bavail, bsize } = statfsSync(folder());
    writeFileSync(ballast, Buffer.alloc(bavail * bsize - 100_000));
    await events.checkWritable!();

    const large = { type: 'Moved', data: '0'.repeat(200_000) };
    await expect(events.append('a', 0, [large])).rejects.toThrow(StoreUnavailable);
    await expect(events.checkWritable!()).rejects.toThrow(StoreUnavailable);

    rmSync(ballast);
    await events.checkWritable!();
    await events.append('a', 0, [large]);
    expect(await events.head()).toBe('1');
  });
});
