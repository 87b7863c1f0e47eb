import { sql } from 'kysely';
import { Client } from 'pg';
import { SchemaTooNew, StoreMisconfigured, StoreUnavailable } from '..';
import { describeOwnPostgres, describePostgres, eventually, queryPostgres } from '../testing';
import { moves, perTest, readEverything } from '../testing/test-storage';

const setDefault = (url: string, setting: string) =>
  queryPostgres(url, `alter database ${new URL(url).pathname.slice(1)} set ${setting}`);

describePostgres('the adapter', (createStore) => {
  const { open, linkTo, afterwards } = perTest();

  it('refuses a newer schema', async () => {
    const url = await createStore();
    await open(url);
    await queryPostgres(url, 'update event_schema set version = 99');
    await expect(open(url)).rejects.toThrow(SchemaTooNew);
  });

  it("refuses a database that is missing, or has another program's events", async () => {
    const url = await createStore();
    await queryPostgres(url, 'create table events (id integer)');

    await expect(open(url)).rejects.toThrow(/cannot hold a Skald store.*events/);
    await expect(open(url.replace('skald_test_', 'missing_'))).rejects.toThrow(StoreMisconfigured);
  });

  it("leaves no gap in positions after conflicts, whatever the database's default isolation", async () => {
    const url = await createStore();
    await setDefault(url, `default_transaction_isolation = 'serializable'`);
    const servers = await Promise.all([open(url), open(url), open(url)]);

    for (let round = 0; round < 20; round++) {
      const appends = servers.map(({ events }, i) => events.append(i === 0 ? 'a' : 'b', round * 2, moves(2)));
      await Promise.allSettled(appends);
    }

    expect(await queryPostgres(url, 'select count(*)::int, max(position)::int from events')).toEqual([
      { count: 80, max: 80 },
    ]);
  });

  it('gives up on a counter that someone keeps locked, and stores nothing later', async () => {
    const url = await createStore();
    const { events } = await open(url);
    const other = new Client({ connectionString: url });
    await other.connect();
    afterwards(() => other.end());
    await other.query('begin; select from event_counter for update');

    await expect(events.append('a', 0, moves(1))).rejects.toThrow(StoreUnavailable);

    await other.query('commit');
    await expect(events.append('a', 0, moves(1))).resolves.toBeUndefined();
  });

  it.each(['cut', 'silence'] as const)(
    'fails a read-model transaction after a %s, and recovers',
    async (failure) => {
      const link = await linkTo(await createStore());
      const { readModels } = await open(link.url);

      const transaction = readModels.transaction().execute(async (db) => {
        link[failure]();
        await sql`select 1`.execute(db);
      });

      await expect(transaction).rejects.toThrow(StoreUnavailable);
      link.restore();
      await eventually(() => sql`select 1`.execute(readModels));
    },
  );
});

describeOwnPostgres('the adapter', (postgres) => {
  const { open } = perTest();

  it.each(['stop', 'crash'] as const)(
    'keeps what it acknowledged through a %s, though the database defaults to not flushing',
    async (ending) => {
      const url = await postgres().createStore();
      await setDefault(url, 'synchronous_commit = off');
      // Or the background flush would hide a commit that did not wait for its own.
      await queryPostgres(url, `alter system set wal_writer_delay = '10s'`);
      await queryPostgres(url, 'select pg_reload_conf()');
      const { events, readModels } = await open(url);
      events.watch(() => undefined);
      for (let version = 0; version < 20; version++) await events.append('a', version, moves(1, version + 1));

      await postgres()[ending]();
      try {
        await expect(events.append('a', 20, moves(1))).rejects.toThrow(StoreUnavailable);
        await expect(sql`select 1`.execute(readModels)).rejects.toThrow(StoreUnavailable);
      } finally {
        await postgres().start();
      }

      await events.append('a', 20, moves(1, 21));
      expect(await readEverything(events)).toMatchObject(moves(21));
    },
  );
});
