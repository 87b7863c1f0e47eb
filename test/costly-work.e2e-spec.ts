import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '@skald/event-store/testing';
import { Battle, sparring } from './support/battles';
import { API_KEY, tally, times } from './support/cluster';
import { ok, Server } from './support/server';
import { cleanUp } from './support/skald';
import { withReadModels, withStoreFile } from './support/store-file';
import { Watch, watchedBattle } from './support/watch';

const LARGE = 40_000;
const COUNT = { type: 'count' };

const watch = new Watch();
let server: Server;
let bystander: Battle;

beforeAll(async () => {
  server = await Server.hosted({ ...watch.env, SKALD_API_KEY: API_KEY });
  bystander = await Battle.create(server, sparring({ blue: 'bot' }));
});
beforeEach(() => watch.forget());
afterAll(cleanUp);

const asSpectator = ({ created }: Battle) => ({ token: created.spectatorToken });

/** Starts `request`, and has the bystander play, against its bot, while a worker thread is held inside `rule`. */
async function playingMeanwhile<Result>(rule: string, request: () => Promise<Result>): Promise<Result> {
  const { pending } = await watch.during(`hold-${rule}`, async () => {
    const started = { pending: request() };
    await eventually(() => expect(watch.threadsOf(rule)).toContain('worker'));
    expect(await ok(bystander.send({ type: 'auto' }))).toMatchObject({ botsPending: false });
    await bystander.read('/actions');
    return started;
  });
  return pending;
}

describe('a rule that takes long', () => {
  it("lists a large battle's actions on a worker, once for each version", async () => {
    const battle = await Battle.create(server, watchedBattle({ ballast: LARGE }));
    const list = () => battle.read('/actions', asSpectator(battle));

    const lists = [...(await playingMeanwhile('actions', () => times(20, list))), await list()];

    expect(new Set(lists.map((one) => JSON.stringify(one))).size).toBe(1);
    expect(watch.threadsOf('actions')).toEqual(['worker']);
    const { version } = await ok(battle.send(COUNT));
    expect(await list()).toMatchObject({
      version,
      actions: expect.arrayContaining([{ ...COUNT, times: 1, teamId: 'blue' }]),
    });
  });

  it("never shares a seat's answer with another", async () => {
    const battle = await Battle.create(server, watchedBattle({ ballast: LARGE }));
    const { red, blue } = battle.created.seats;
    const lists = await times(4, (i) => battle.read('/actions', { token: i % 2 ? blue : red }));
    const teams = lists.map(({ actions }) => actions.map(({ teamId }) => teamId).join());
    expect(teams).toEqual(['red,red', 'blue', 'red,red', 'blue']);
  });

  it("takes one thread for a token's questions, so that another token's are answered", async () => {
    const battle = await Battle.create(server, watchedBattle());
    const { red } = battle.created.seats;
    const ask = (token: string, count: number) =>
      server.post(
        '/v1/odds',
        { ruleset: 'watched', battleId: battle.id, command: { ...COUNT, teamId: 'red', times: count } },
        { token },
      );
    const other = await Battle.create(server, watchedBattle({ ballast: LARGE }));

    const { pending } = await watch.during('hold-odds', async () => {
      const started = { pending: times(4, (i) => ask(red, i + 1)) };
      await eventually(() => expect(watch.threadsOf('odds')).toEqual(['worker']));
      await other.read('/actions', asSpectator(other));
      expect(watch.threadsOf('odds')).toEqual(['worker']);
      return started;
    });

    expect(tally(await pending)).toEqual({ 200: 4 });
  });

  it("thinks out a large battle's bot on a worker, to the same rolls", async () => {
    const play = async (ballast: number) => {
      const battle = await Battle.create(server, {
        ...watchedBattle({ ballast, blue: 'bot' }),
        seed: 'same',
      });
      const { events } = await ok(battle.send({ type: 'auto', entropy: 'mine' }));
      expect(await battle.read('/verification')).toMatchObject({ ok: true });
      return events.map(({ type, data, command }) => ({ type, data, command }));
    };
    const onMain = await play(0);
    expect(watch.threadsOf('bot')).toEqual(['main', 'main']);
    watch.forget();

    expect(await playingMeanwhile('bot', () => play(LARGE))).toEqual(onMain);
    expect(watch.threadsOf('bot')).toEqual(['worker', 'worker']);
  });

  it('names the law that it breaks on a worker, and tells a seat no more', async () => {
    const battle = await Battle.create(server, watchedBattle({ ballast: LARGE }));
    const [seat, operator] = await watch.during('fail-bot', async () => [
      await battle.send({ type: 'auto' }, { token: battle.created.seats.red }),
      await battle.send({ type: 'auto' }),
    ]);
    expect(seat.body).toMatchObject({ code: 'broken-ruleset', detail: expect.stringMatching(/not throw"$/) });
    expect(operator.body.detail).toMatch(/the next roll is a 6$/);
  });

  it("keeps no cheap battle's timer waiting, however many bots' battles wait for it", async () => {
    const both = watchedBattle({ ballast: LARGE, red: 'bot', blue: 'bot' });
    const battles = await times(20, () => Battle.create(server, both));
    await watch.during('hold-bot', async () => {
      const timed = await Battle.create(server, { ...sparring(), turnTimeoutSeconds: 0.1 });
      await eventually(async () => expect((await timed.read()).state.turn).toBeGreaterThan(3));
      await ok(timed.send({ type: 'abort' }));
    });
    for (const battle of battles) await ok(battle.send({ type: 'abort' }));
  });

  it('reads an upload, and checks large content, on a worker, and only once', async () => {
    const notes = Array.from({ length: 500 }, (_, i) => ({ id: `note-${i}`, text: '💥'.repeat(200) }));
    const upload = () => ok(server.post('/v1/content/watched', { files: { 'notes.json': { notes } } }));
    const { contentHash } = await playingMeanwhile('resolve', upload);
    expect(watch.threadsOf('resolve')).not.toContain('main');
    watch.forget();

    const create = () => Battle.create(server, { ...watchedBattle(), contentHash });
    const [battle] = await playingMeanwhile('resolve', () => times(5, create));

    await ok(battle.send(COUNT));
    expect(await battle.read('/verification')).toMatchObject({ ok: true });
    const exported = (await battle.read('/export')).content.definitions.notes;
    expect(exported).toHaveLength(500);
    expect(exported).toEqual(expect.arrayContaining(notes));
    expect((await ok(server.get(`/v1/content/watched/notes?contentHash=${contentHash}`))).notes).toEqual(
      exported,
    );
    expect(watch.threadsOf('resolve')).toEqual(['worker']);
  });
});

describe('a read of a whole log', () => {
  const EVENTS = 1200;
  let battle: Battle;
  const folded = () => watch.threadsOf('evolve').length;

  beforeEach(async () => {
    battle = await Battle.create(server, watchedBattle());
    for (let i = 0; i < 40; i++) await ok(battle.send({ ...COUNT, times: EVENTS / 40 }));
    watch.forget();
  });

  it.each([
    ['/stats', 'at that version'],
    ['/events?actorId=nobody', 'at that version'],
    ['/verification', 'meanwhile'],
  ])('of %s is shared by all who ask %s', async (route, when) => {
    const read = () => battle.get(route, asSpectator(battle));
    const replies = await watch.during('slow-evolve', () => times(20, read));
    const once = folded();

    expect(tally(replies)).toEqual({ 200: 20 });
    expect(once).toBeGreaterThanOrEqual(EVENTS);
    expect(once).toBeLessThan(2 * EVENTS);
    expect((await read()).text).toBe(replies[0].text);
    expect(folded()).toBe(when === 'meanwhile' ? 2 * once : once);
  });

  it.each(['/stats', '/events?actorId=nobody', '/verification', '/log'])(
    'of %s lets commands by, and stops when its caller leaves',
    async (route) => {
      await watch.during('slow-evolve', async () => {
        const leaving = new AbortController();
        const url = `${server.url}${battle.path}${route}`;
        const reading = fetch(url, {
          headers: { authorization: `Bearer ${API_KEY}` },
          signal: leaving.signal,
        })
          .then((response) => response.text())
          .catch(() => 'left');
        await eventually(() => expect(folded()).toBeGreaterThan(0));
        await ok(bystander.send({ type: 'auto' }));
        leaving.abort();
        expect(await reading).toBe('left');

        for (let before = -1; before !== folded(); await sleep(300)) before = folded();
      });
      expect(folded()).toBeLessThan(EVENTS);
      expect(server.log).not.toContain('A request failed');
    },
  );

  it("waits its token's turn, so that another's is not behind all of them", async () => {
    const finished = [];
    const search = (token: string, name: string, after: number) =>
      battle.read(`/events?actorId=${name}&after=${after}`, { token }).then(() => finished.push(name));
    const { spectatorToken, seats } = battle.created;

    const greedy = times(12, (i) => search(spectatorToken, 'greedy', i));
    await eventually(() => expect(folded()).toBeGreaterThan(0));
    await Promise.all([greedy, search(seats.red, 'modest', 0)]);

    expect(finished[0]).toBe('modest');
  });
});

describe("a large battle's snapshots", () => {
  it('stay under a quarter of its log, on two servers too, and a seek folds only what lies between two', async () => {
    const other = await Server.hosted(server.env);
    const battle = await Battle.create(server, watchedBattle({ ballast: 100_000 }));
    for (let i = 0; i < 50; i++) await ok(battle.on(i % 3 ? server : other).send({ ...COUNT, times: 100 }));

    const sum = (table: string, column: string, where: string) => (db) =>
      db
        .prepare(`SELECT sum(length(${column})) FROM ${table} WHERE ${where} LIKE ?`)
        .pluck()
        .get(`%${battle.id}`);
    const log = withStoreFile(server, sum('events', 'data', 'stream'));
    expect(withReadModels(server, sum('battle_snapshots', 'body', 'battle_id'))).toBeLessThan(log / 4);

    for (const version of [2600, 3400, 4200, 5000]) {
      watch.forget();
      expect((await battle.read(`?version=${version}`)).version).toBe(version);
      expect(watch.threadsOf('evolve').length).toBeLessThan(2500);
    }
  });
});
