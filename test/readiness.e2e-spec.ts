import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  canMount,
  describePostgres,
  eventually,
  mountSmallDisk,
  queryPostgres,
} from '@skald/event-store/testing';
import Database from 'better-sqlite3';
import { Client } from 'pg';
import { Battle, sparring } from './support/battles';
import { caughtUp, metric, outcomeOf, settingsFor, tally, times } from './support/cluster';
import { failWrites } from './support/postgres-faults';
import { ok, Server } from './support/server';
import { cleanUp, tempFolder } from './support/skald';

afterAll(cleanUp);

const gauge = (server: Server, check: string) => metric(server, `skald_ready{check="${check}"}`);

async function expectUnready(server: Server, check: string, code: string, detail: RegExp) {
  await eventually(async () => {
    const { status, body } = await server.get('/health/ready', { token: null });
    expect({ status, ...body }).toMatchObject({ status: 503, code, detail: expect.stringMatching(detail) });
  });
  expect([await gauge(server, 'read'), await gauge(server, check)]).toEqual([1, 0]);
}

/** Asks for long enough to get past any result that is kept. */
async function expectToStay(server: Server, outcome: string, milliseconds = 2500) {
  for (const end = Date.now() + milliseconds; Date.now() < end; await sleep(50)) {
    expect(outcomeOf(await server.get('/health/ready'))).toBe(outcome);
  }
}

async function expectToRecover(server: Server) {
  await eventually(() => ok(server.get('/health/ready')));
  expect(await metric(server, 'skald_ready')).toBe(3);
}

// These spend their time waiting, so they share it.
describePostgres('readiness', (createStore) => {
  const servers: Server[] = [];
  afterAll(() => times(servers.length, (i) => servers[i].stop()));
  async function start() {
    const store = await createStore();
    const server = await Server.hosted(settingsFor(store));
    servers.push(server);
    await caughtUp(store);
    return { store, server };
  }

  async function holding(store: string, lock: string, work: (holder: Client) => Promise<unknown>) {
    const holder = new Client({ connectionString: store });
    await holder.connect();
    await holder.query(`begin; ${lock}`);
    await work(holder).finally(() => holder.end());
  }

  it.concurrent(
    'fails while another program holds the counter, though no client has tried to write',
    async () => {
      const { store, server } = await start();

      await holding(store, 'select from event_counter for update', () =>
        expectUnready(server, 'write', 'store-unwritable', /cannot be written.*lock/),
      );

      await expectToRecover(server);
    },
  );

  it.concurrent(
    'fails from when an append meets a bad disk until it is mended, and stores nothing',
    async () => {
      const { store, server } = await start();
      const log = () =>
        queryPostgres(store, 'select e.*, c.position as last from events e, event_counter c order by 1');
      const before = await log();
      const fault = await failWrites(store, 'insert on events');
      expect(outcomeOf(await server.post('/v1/battles', sparring()))).toBe('503 store-unavailable');

      await expectUnready(server, 'write', 'store-unwritable', /disk/);
      await expectToStay(server, '503 store-unwritable');

      await fault.mend();
      await expectToRecover(server);
      expect(await log()).toEqual(before);
    },
  );

  it.concurrent('fails while the read models cannot be updated', async () => {
    const { store, server } = await start();

    await holding(store, 'select from checkpoint for update', async () => {
      await Battle.create(server, sparring());
      await expectUnready(server, 'project', 'projections-stalled', /read models.*lock/);
    });

    await expectToRecover(server);
  });

  it.concurrent('holds while the checkpoint moves, though this server fails to move it', async () => {
    const { store, server } = await start();
    const battle = await Battle.create(server, sparring());
    await caughtUp(store);
    const fault = await failWrites(store, 'insert on feed');
    for (let turn = 0; turn < 8; turn++) await ok(battle.send({ type: 'auto' }));
    await fault.met();

    for (let batch = 0; batch < 7; batch++) {
      await queryPostgres(store, 'update checkpoint set position = position::integer + 1');
      await expectToStay(server, '200', 1000);
    }
  });

  it.concurrent('takes the write lock once a second at most, however often it is asked', async () => {
    const { store, server } = await start();
    await queryPostgres(
      store,
      `create sequence trials;
       create or replace function append_events(
         streams text[], expected_versions bigint[], counts integer[], types text[], datas text[], metadatas text[]
       ) returns integer[] language sql as $$ select array[nextval('trials')::integer] $$`,
    );
    const began = Date.now();

    const [{ trials }] = await eventually(async () => {
      expect(tally(await times(50, () => server.get('/health/ready')))).toEqual({ 200: 50 });
      const rows = await queryPostgres(store, 'select last_value::integer as trials from trials');
      expect(rows[0].trials).toBeGreaterThan(1);
      return rows;
    });

    expect(trials).toBeLessThanOrEqual(1 + (Date.now() - began) / 1000);
  });
});

(canMount() ? describe : describe.skip)('readiness on SQLite', () => {
  it.each([
    ['an idle server', () => undefined],
    [
      'a busy server',
      async (battle: Battle) => {
        while ((await battle.send({ type: 'auto' })).status === 200);
      },
    ],
  ])('fails on %s while the disk is full, and stores nothing', async (_, play) => {
    const SKALD_DATA = tempFolder();
    const unmount = mountSmallDisk(SKALD_DATA, 8);
    try {
      const server = await Server.hosted({ SKALD_DATA });
      const battle = await Battle.create(server, sparring());
      const db = new Database(join(SKALD_DATA, 'skald.db'));
      const log = () => db.prepare('select * from events').all();
      const ballast = join(SKALD_DATA, 'ballast');
      expect(() => writeFileSync(ballast, Buffer.alloc(8 * 1024 * 1024))).toThrow('ENOSPC');
      await play(battle);
      const before = log();

      await expectUnready(
        server,
        'write',
        'store-unwritable',
        /^the store cannot be written: the disk is full$/,
      );
      await expectToStay(server, '503 store-unwritable', 1500);

      rmSync(ballast);
      await expectToRecover(server);
      expect(log()).toEqual(before);
      await ok(battle.send({ type: 'auto' }));
      db.close();
      await server.stop();
    } finally {
      unmount();
    }
  });
});
