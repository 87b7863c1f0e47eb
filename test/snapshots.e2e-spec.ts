import { Battle, sparring } from './support/battles';
import { ok, Server } from './support/server';
import { cleanUp, preloading } from './support/skald';
import { withReadModels, withStoreFile } from './support/store-file';

let server: Server;
let battle: Battle;
const answers: string[] = [];
let states: object[];
const SEEKS = [1, 499, 520, 1100, 1300];

const turn = (number: number) => battle.on(server).send({ type: 'auto' }, { key: `turn-${number}` });
const seek = () => Promise.all(SEEKS.map((version) => battle.on(server).read(`?version=${version}`)));

async function play(turns: number): Promise<void> {
  for (let i = 0; i < turns; i++) answers.push(JSON.stringify(await ok(turn(answers.length))));
}

async function expectSameAnswers(): Promise<void> {
  const { version } = await battle.on(server).read();
  for (const number of [0, 100, answers.length - 1]) {
    expect(JSON.stringify(await ok(turn(number)))).toBe(answers[number]);
  }
  expect(await seek()).toEqual(states);
  expect((await battle.on(server).read()).version).toBe(version);
}

beforeAll(async () => {
  server = await Server.hosted();
  battle = await Battle.create(server, sparring());
  await play(240);
  states = await seek();
});
afterAll(cleanUp);

describe('a long battle', () => {
  it('is loaded, sought and asked for an old key without reading its whole stream', async () => {
    // With an event in the middle made unreadable, only what skips over it can succeed.
    const hide = (from: string, to: string) =>
      withStoreFile(server, (db) =>
        db
          .prepare('UPDATE events SET data = replace(data, ?, ?) WHERE stream = ? AND version = 300')
          .run(from, to, `battle-${battle.id}`),
      );
    hide('{"at"', 'hidden');
    server = await server.reopen();
    await play(1);
    expect(JSON.stringify(await ok(turn(0)))).toBe(answers[0]);
    expect(await battle.on(server).read('?version=1100')).toEqual(states[3]);
    expect((await battle.on(server).get('?version=499')).body.code).toBe('log-tampered');
    expect(await battle.on(server).read('/verification')).toMatchObject({ ok: false, firstBadVersion: 300 });
    hide('hidden', '{"at"');
  });

  it('knows every old key, even beside rows that point at other events', async () => {
    const { changes } = withReadModels(server, (db) =>
      db
        .prepare(
          `INSERT INTO battle_keys SELECT battle_id, '0' || substr(key_hash, 2), 2 FROM battle_keys WHERE key_hash GLOB '[1-9]:*'`,
        )
        .run(),
    );
    expect(changes).toBeGreaterThan(100);
    server = await server.reopen();
    for (const [number, answer] of answers.entries()) {
      expect(JSON.stringify(await ok(turn(number)))).toBe(answer);
    }
  });

  it.each(['battle_keys', 'battle_snapshots'])(
    'gives the same answers with %s emptied, while cached and after a restart',
    async (table) => {
      const empty = () => withReadModels(server, (db) => db.exec(`DELETE FROM ${table}`));
      empty();
      await play(100);
      await expectSameAnswers();
      empty();
      await expectSameAnswers();
      empty();
      server = await server.reopen();
      await expectSameAnswers();
    },
  );

  it('ignores a snapshot that was tampered with', async () => {
    const { changes } = withReadModels(server, (db) =>
      db.prepare(`UPDATE battle_snapshots SET body = replace(body, '"speed":5', '"speed":50')`).run(),
    );
    expect(changes).toBeGreaterThan(1);
    server = await server.reopen();
    await expectSameAnswers();
    expect((await battle.on(server).read()).state.combatants[0].speed).toBe(5);
  });

  it('replaces its snapshots once the state has a new field', async () => {
    const snapshots = (filter = '') =>
      withReadModels(server, (db) =>
        db.prepare(`SELECT count(*) FROM battle_snapshots ${filter}`).pluck().get(),
      );
    // One that the new ones will not overwrite.
    withReadModels(server, (db) =>
      db.exec('UPDATE battle_snapshots SET version = version + 1 WHERE version < 1000'),
    );
    server = await server.reopen(preloading('grown-formats.cjs'));

    for (const query of ['', '?version=520', '?version=1100']) {
      const { version, state } = await battle.on(server).read(query);
      expect(state.eventsFolded).toBe(version);
    }
    expect(JSON.stringify(await ok(turn(0)))).toBe(answers[0]);
    expect(snapshots()).toBeGreaterThan(1);
    expect(snapshots("WHERE body NOT LIKE '%eventsFolded%'")).toBe(0);
  });
});
