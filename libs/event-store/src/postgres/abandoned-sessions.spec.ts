import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Kysely, Migrator, sql } from 'kysely';
import * as pg from 'pg';
import { openStorage, type Storage } from '..';
import { describeOwnPostgres, eventually, Link, type Loss, queryPostgres } from '../testing';
import { moves, readEverything } from '../testing/test-storage';
import { endAbandonedSessions } from './abandoned-sessions';
import { PostgresPool } from './postgres-pool';

const SYNC_BYTES = 5;

/** Loses the last bytes of the first statement that has this text. */
const losing =
  (bytes: number, text: string): Loss =>
  (chunk) =>
    chunk.includes(text) ? Math.max(0, chunk.length - bytes) : undefined;

const append = ({ events }: Storage) => events.append(randomUUID(), 0, moves(1));
const update = (db: Kysely<unknown>) => sql`update scores set score = ${1}`.execute(db);
const migrate = async ({ readModels: db }: Storage) => {
  const { error } = await new Migrator({
    db,
    provider: { getMigrations: async () => ({}) },
  }).migrateToLatest();
  if (error) throw error;
};

describeOwnPostgres('abandoned sessions', (postgres) => {
  const cleanUps: (() => unknown)[] = [];
  afterAll(() => Promise.all(cleanUps.map((cleanUp) => cleanUp())));

  /** A store whose user owns its database, and has no other right. */
  async function createStore() {
    const url = new URL(await postgres().createStore());
    const name = url.pathname.slice(1);
    await queryPostgres(
      url.href,
      `create role ${name} login password 'secret'; alter database ${name} owner to ${name}`,
    );
    const store = Object.assign(url, { username: name, password: 'secret' }).href;
    await queryPostgres(store, 'create table scores as select 0 as score');
    return store;
  }

  async function open(url: string, warn?: (message: string) => void) {
    const storage = await openStorage(url, { dataFolder: '', warn });
    cleanUps.push(() => storage.close());
    return storage;
  }

  async function linkTo(url: string) {
    const link = await Link.to(url);
    cleanUps.push(() => link.close());
    return link;
  }

  /** Loses the link for good during `work`, and waits until that has left a session waiting with its locks. */
  async function vanish(
    url: string,
    link: Link,
    loss: Loss,
    work: () => Promise<unknown>,
    wait = 'ClientRead',
  ) {
    const lost = link.strandMidway(loss);
    work().catch(() => undefined);
    await lost;
    link.strand();
    link.silence();
    const holders = `select from pg_stat_activity join pg_locks using (pid)
      where datname = current_database() and wait_event = '${wait}' and mode like '%ExclusiveLock'`;
    await eventually(async () => expect(await queryPostgres(url, holders)).not.toEqual([]), 3000);
  }

  const inTransaction = (last: (db: Kysely<unknown>) => Promise<unknown>) => (storage: Storage) =>
    storage.readModels.transaction().execute((db) => update(db).then(() => last(db)));
  const select = inTransaction((db) => sql`select ${'last words'}::text`.execute(db));
  const selectMuch = inTransaction((db) =>
    sql`select repeat(${'last words'}, 1000) from generate_series(1, 10000)`.execute(db),
  );
  const truncate = inTransaction((db) =>
    sql`truncate scores`.execute(db).then(() => sql`select ${'last words'}::text`.execute(db)),
  );
  const write = ({ readModels }: Storage) => update(readModels);
  const read = ({ readModels }: Storage) => sql`select from scores`.execute(readModels);

  // These spend their time waiting, so they share it.
  describe('are ended, so that another server can go on', () => {
    it.concurrent.each([
      ['before the end of an append', append, losing(SYNC_BYTES, 'append_events'), 'ClientRead', append],
      ['before the end of a lone update', write, losing(SYNC_BYTES, 'update scores'), 'ClientRead', write],
      ["among a statement's values", select, losing(30, 'last words'), 'ClientRead', write],
      ['after a truncation', truncate, losing(SYNC_BYTES, 'last words'), 'ClientRead', read],
      ['during a long result', selectMuch, losing(0, 'last words'), 'ClientWrite', write],
    ])('when a link is lost %s', async (_, work, loss, wait, blockedWork) => {
      const url = await createStore();
      const link = await linkTo(url);
      const warn = jest.fn();
      const [lost, healthy] = [await open(link.url), await open(url, warn)];

      await vanish(url, link, loss, () => work(lost), wait);

      await eventually<unknown>(() => blockedWork(healthy), 15_000);
      await eventually(() =>
        expect(warn).toHaveBeenCalledWith(expect.stringMatching(/^Ended .* \(active\)/)),
      );
      expect(await readEverything(healthy.events)).toHaveLength(blockedWork === append ? 1 : 0);
    });

    it.concurrent.each([
      ["the events' schema", 'server_encoding'],
      ["the read models' schema", 'pg_advisory_unlock'],
    ])('when a starting server vanishes with the lock on %s', async (_, statement) => {
      const url = await createStore();
      const link = await linkTo(url);

      await vanish(url, link, losing(1, statement), () => open(link.url).then(migrate));

      await expect(open(url).then(migrate)).resolves.toBeUndefined();
    });

    it.concurrent('but not when a server takes its time between two statements', async () => {
      const url = await createStore();
      await open(url);

      await inTransaction(() => sleep(7000))(await open(url));

      expect(await queryPostgres(url, 'select score from scores')).toEqual([{ score: 1 }]);
    });
  });

  it("are never another program's, another store's, or ones that are at work", async () => {
    const url = await createStore();
    await queryPostgres(url, 'create schema other');
    const poolOn = (url: string) => {
      const pool = new PostgresPool({ driver: pg, url, label: 'PostgreSQL' }, 1);
      cleanUps.push(() => pool.close());
      return pool;
    };
    const pidOf = async (pool: PostgresPool) => (await pool.rows('pid', 'select pg_backend_pid()'))[0][0];
    const [idle, working, blocked, sweeper] = [url, url, url, url].map(poolOn);
    const elsewhere = Object.assign(new URL(url), { pathname: 'postgres' }).href;
    const pids = await Promise.all([idle, working, blocked, sweeper].map(pidOf));
    await Promise.all([`${url}?options=-csearch_path=other`, elsewhere].map(poolOn).map(pidOf));
    const stranger = new pg.Client({ connectionString: url, application_name: 'skald' });
    await stranger.connect();
    cleanUps.push(() => stranger.end());
    await stranger.query('begin; lock scores');
    const work = [working.rows('work', 'select pg_sleep(1)'), blocked.rows('wait', 'select from scores')];
    const waiting = `select from pg_stat_activity where wait_event in ('PgSleep', 'relation') and pid in (${pids})`;
    await eventually(async () => expect(await queryPostgres(url, waiting)).toHaveLength(2));

    const ended = await endAbandonedSessions(sweeper, { midStatementMs: 0, holdingLocksMs: 0, idleMs: 0 });

    expect(ended).toEqual([expect.stringContaining(`session ${pids[0]} (idle)`)]);
    await stranger.query('commit');
    await Promise.all(work);
  });
});
