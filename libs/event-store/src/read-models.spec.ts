import { type Kysely, Migrator, sql } from 'kysely';
import { type Storage, StoreUnavailable } from '.';
import { describeEachStore } from './testing';
import { perTest } from './testing/test-storage';

interface Tables {
  wallets: { id: string; gold: number };
}

const tablesOf = (storage: Storage) => storage.readModels as Kysely<Tables>;

async function migrate(storage: Storage, afterwards?: () => never) {
  const up = async (db: Kysely<unknown>) => {
    await sql`create table wallets (id text primary key, gold bigint not null)`.execute(db);
    await sql`insert into wallets values ('a', 0)`.execute(db);
    afterwards?.();
  };
  const provider = { getMigrations: async () => ({ wallets: { up } }) };
  const { error } = await new Migrator({ db: storage.readModels, provider }).migrateToLatest();
  if (error) throw error;
}

describeEachStore('read models', (createStore) => {
  const { open } = perTest();
  const withWallet = async () => {
    const storage = await open(await createStore());
    await migrate(storage);
    return tablesOf(storage);
  };

  it('give big integers, counts and sums as numbers', async () => {
    const db = await withWallet();
    await db
      .updateTable('wallets')
      .set({ gold: 2 ** 40 })
      .execute();

    const { rows } =
      await sql`select max(gold) as most, count(*) as count, sum(gold) as sum from wallets`.execute(db);

    expect(rows).toEqual([{ most: 2 ** 40, count: 1, sum: 2 ** 40 }]);
  });

  it('are migrated once when servers start together', async () => {
    const url = await createStore();
    const servers = await Promise.all([open(url), open(url), open(url)]);

    await Promise.all(servers.map((server) => migrate(server)));

    expect(await tablesOf(servers[0]).selectFrom('wallets').selectAll().execute()).toHaveLength(1);
  });

  it('keep nothing of a migration that failed', async () => {
    const storage = await open(await createStore());
    const fail = () => {
      throw new Error('half way');
    };

    await expect(migrate(storage, fail)).rejects.toThrow('half way');

    await expect(migrate(storage)).resolves.toBeUndefined();
  });

  it('let two servers read and then write in transactions at once', async () => {
    const url = await createStore();
    const servers = [await open(url), await open(url)];
    await migrate(servers[0]!);
    const earn = (storage: Storage) =>
      tablesOf(storage)
        .transaction()
        .execute(async (db) => {
          await db.selectFrom('wallets').selectAll().execute();
          await new Promise(setImmediate);
          await sql`update wallets set gold = gold + 1`.execute(db);
        });

    await Promise.all(servers.flatMap((server) => Array.from({ length: 20 }, () => earn(server))));

    expect(await tablesOf(servers[1]!).selectFrom('wallets').select('gold').execute()).toEqual([
      { gold: 40 },
    ]);
  });

  it("roll back on a query's own error, and do not call that an outage", async () => {
    const db = await withWallet();

    const failure = await db
      .transaction()
      .execute(async (transaction) => {
        await transaction.insertInto('wallets').values({ id: 'b', gold: 1 }).execute();
        await transaction.insertInto('wallets').values({ id: 'a', gold: 1 }).execute();
      })
      .catch((error) => error);

    expect(failure.message).toMatch(/unique/i);
    expect(failure).not.toBeInstanceOf(StoreUnavailable);
    expect(await db.selectFrom('wallets').select('id').execute()).toEqual([{ id: 'a' }]);
  });

  it('are unavailable once closed', async () => {
    const storage = await open(await createStore());
    await storage.close();
    await expect(sql`select 1`.execute(storage.readModels)).rejects.toThrow(StoreUnavailable);
  });
});
