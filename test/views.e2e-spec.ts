import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { SkaldClient } from '@skald/client';
import { cardDuel } from '@skald/engine/testing';
import { eventually } from '@skald/event-store/testing';
import { Battle, sparring } from './support/battles';
import { describeInBrowser, openPage } from './support/browser';
import { API_KEY, outcomeOf, SECRET } from './support/cluster';
import { spawnNode } from './support/processes';
import { ok, Server } from './support/server';
import { CARD_DUEL, cleanUp, projectWith, ROOT, runModule, skald, tempFolder } from './support/skald';

const SETTINGS = { SKALD_API_KEY: API_KEY, SKALD_SECRET: SECRET, SKALD_RULESETS: CARD_DUEL };
const DUEL = { scenario: 'card-duel' };

let server: Server;
beforeAll(async () => {
  server = await Server.hosted(SETTINGS);
});
afterAll(cleanUp);

const onStore = (...args: string[]) => skald(args, server.env);

describe("another's view", () => {
  it('is for the operator, and after the end for any token', async () => {
    const battle = await Battle.create(server, DUEL);
    const { seats, spectatorToken, state } = battle.created;
    const red = { token: seats.red };
    const own = await battle.read('', red);
    expect(own).toMatchObject({
      view: 'red',
      waitingFor: ['red', 'blue'],
      state: { hands: { red: state.hands.red, blue: [null, null, null] } },
    });
    expect(await battle.read('?view=red')).toEqual(own);
    expect(await battle.read()).toMatchObject({ view: 'all', state });
    expect(await battle.read('/export', red)).toMatchObject({ formatVersion: 2, view: 'red' });
    expect((await battle.read('/actions', { token: spectatorToken })).actions).toEqual([]);
    expect(outcomeOf(await battle.get('?view=all&version=1', red))).toBe('403 forbidden');
    expect((await battle.get('?view=rde')).body.detail).toContain('did you mean "red"?');
    const odds = {
      ruleset: 'card-duel',
      battleId: battle.id,
      command: { type: 'choose', card: state.hands.red[0] },
    };
    expect((await ok(server.post('/v1/odds', odds, red))).outcomes).toMatchObject([{ chance: 1 }]);
    expect(outcomeOf(await server.post('/v1/odds', { ...odds, view: 'all' }, red))).toBe('403 forbidden');
    const before = (await battle.read('/events', red)).events;

    await battle.playToEnd();
    const whole = await battle.events();
    for (const token of [seats.red, spectatorToken]) {
      expect((await battle.read('/events?view=all', { token })).events).toEqual(whole);
      for (const route of ['/export', '/export?view=red']) {
        expect(await battle.read(route, { token })).toEqual(await battle.read('/export'));
      }
      expect((await battle.read(`?view=blue&version=${own.version}`, { token })).state.hands.blue).toEqual(
        state.hands.blue,
      );
    }
    expect((await battle.read('/events', red)).events.slice(0, before.length)).toEqual(before);
    expect(await battle.read(`?version=${own.version}`, red)).toEqual(own);
  });

  it('is the same as any other in a battle with no secrets, which has no salt and exports as format 1', async () => {
    const battle = await Battle.create(server, sparring());
    const token = battle.created.seats.red;
    const { text } = await battle.get('/export', { token });
    expect(text).toMatch(/^\{"format":"skald-battle","formatVersion":1,\n"content"/);
    expect(text).not.toMatch(/"salt"|"redacted"/);
    expect((await battle.get('/export?view=blue', { token })).text).toBe(text);
    expect(await battle.read('', { token })).toEqual({ ...(await battle.read()), waitingFor: ['red'] });
    expect(await battle.read()).not.toHaveProperty('view');
  });

  it('is printed by the command line, from the store and from a file', async () => {
    const battle = await Battle.create(server, DUEL);
    const early = join(
      tempFolder({ file: (await onStore('export', battle.id, '--view', 'red')).stdout }),
      'file',
    );
    expect((await onStore('verify', early)).stdout).toContain('Consistent so far');
    expect((await onStore('replay', early)).stdout).toBe(
      (await battle.get('/log', { token: battle.created.seats.red })).text,
    );
    expect((await onStore('replay', early, '--view', 'blue')).stderr).toContain('no view "blue", only red');

    await battle.playToEnd();
    const file = join(tempFolder({ file: (await battle.get('/export')).text }), 'file');
    for (const source of [battle.id, file]) {
      expect((await onStore('replay', source, '--view', 'blue')).stdout).toBe(
        (await battle.get('/log?view=blue')).text,
      );
      const state = JSON.parse((await onStore('replay', source, '--view', 'blue', '--version', '9')).stdout);
      expect(state).toEqual(await battle.read('?view=blue&version=9'));
    }
  });
});

describe('a fogged battle', () => {
  let battle: Battle;
  beforeAll(async () => {
    battle = await Battle.create(server, { scenario: 'misty-ruins', seed: 'fog' });
    await battle.playTurns(6);
  });

  it('is simulated from where it stands', async () => {
    const { simulationId } = await ok(
      server.post('/v1/simulations', { battleId: battle.id, runs: 2, seed: 's' }),
    );
    await eventually(
      async () => expect((await ok(server.get(`/v1/simulations/${simulationId}`))).status).toBe('done'),
      50_000,
    );
  });

  it('forks with its salts, for the operator alone until it has ended itself, and all verify', async () => {
    const { version } = await battle.read();
    const fork = await battle.fork({ version, seed: 'other' });
    const grandchild = await fork.fork({ version: fork.created.version });
    expect((await fork.events()).slice(0, version).map(({ salt }) => salt)).toEqual(
      (await battle.events()).map(({ salt }) => salt),
    );
    await ok(fork.send({ type: 'abort' }));
    const tries = (one: Battle) => {
      const token = one.created.seats.heroes;
      const reads = [
        '',
        '?version=1',
        '/events',
        '/export',
        '/verification',
        '/receipt',
        '/log',
        '/actions',
      ].map((route) => one.get(route, { token }));
      return Promise.all([...reads, one.send({ type: 'auto', expectedVersion: 1 }, { token })]).then(
        (all) => [...new Set(all.map(outcomeOf))],
      );
    };
    for (const one of [fork, grandchild]) expect(await tries(one)).toEqual(['403 forbidden']);

    expect((await battle.playToClose()).winner).toEqual(expect.any(String));
    for (const one of [fork, grandchild]) expect(await tries(one)).toEqual(['200', '409 version-conflict']);
    await grandchild.playToClose();
    for (const one of [battle, fork, grandchild]) {
      const file = join(tempFolder({ file: (await one.get('/export')).text }), 'file');
      expect([(await one.read('/verification')).ok, (await onStore('verify', file)).code]).toEqual([true, 0]);
    }
  }, 180_000);

  it('is imported elsewhere with the same views', async () => {
    const other = await Server.hosted(SETTINGS);
    const file = join(tempFolder({ file: (await battle.get('/export')).text }), 'file');
    expect((await skald(['import', file], other.env)).code).toBe(0);
    expect(await battle.on(other).events('view=heroes')).toEqual(await battle.events('view=heroes'));
  });

  it('salts what follows its end, after a restart too', async () => {
    const hero = { id: 'ayla', classId: 'warrior', position: { x: 1, y: 1 }, overrides: { initiative: 100 } };
    const orc = { monsterId: 'orc', position: { x: 2, y: 1 }, overrides: { health: 1, attack: 0 } };
    const teams = [
      { id: 'heroes', members: [hero] },
      { id: 'orcs', controller: 'bot', members: [orc] },
    ];
    const short = await Battle.create(server, { ruleset: 'tactics', setup: { fogOfWar: true, teams } });
    expect(await short.playToEnd()).toMatchObject({ closed: false });
    server = await server.reopen();
    await short.on(server).playToClose();
    expect(await short.on(server).read('/verification')).toMatchObject({ ok: true });
  });
});

describe('what a seat has kept', () => {
  const duel = cardDuel();
  let files: Record<string, string>;
  let chosenAt: number;

  /** Red plays through the client, and keeps what it is shown. `alter` stands between it and the server. */
  async function played(created, alter = (text: string) => text) {
    const fetching: typeof fetch = async (url, init) => {
      const response = await fetch(url, init);
      return String(url).includes('/events')
        ? new Response(alter(await response.text()), response)
        : response;
    };
    const seat = new SkaldClient({ url: server.url, token: created.seats.red, fetch: fetching }).battle<
      typeof duel
    >(created);
    const seen = seat.keep('red');
    const operator = new Battle(server, created);
    await ok(operator.send({ type: 'choose', teamId: 'blue', card: created.state.hands.blue[0] }));
    for await (const event of seat.events()) chosenAt = event.type === 'Concealed' ? event.version : chosenAt;
    await seat.send({ type: 'auto' }, { expectedTurn: 1 });
    await operator.playToEnd();
    for await (const event of seat.follow()) expect(event.battleId).toBe(created.battleId);
    return { seat, seen, operator };
  }

  beforeAll(async () => {
    const { created } = await Battle.create(server, { ...DUEL, seed: 'kept' });
    const { seen, operator } = await played(created);
    const whole = await operator.read('/export');
    // The same battle, as a server would rewrite it that wished blue had chosen otherwise. It has the seed.
    const rigged = await runModule(
      `import { startBattle } from 'skald/engine';
      import duel from ${JSON.stringify(CARD_DUEL)};
      const { events } = ${JSON.stringify(whole)};
      const times = events.filter(({ command }) => command).map(({ at }) => new Date(at));
      const battle = startBattle(duel, { seed: 'kept', battleId: events[0].battleId, now: () => times.shift() ?? new Date() });
      battle.send({ type: 'choose', teamId: 'blue', card: battle.state.hands.blue[1] });
      while (!battle.state.closed) battle.send({ type: 'auto' });
      console.log(JSON.stringify(battle.export()));`,
    );
    const falsely = seen.events.map((event) =>
      event.version === 5 ? { ...event, data: { ...event.data, card: 'fire-9' } } : event,
    );
    files = Object.fromEntries(
      Object.entries({ whole, rigged, seen, falsely }).map(([name, json]) => [name, JSON.stringify(json)]),
    );
  });

  const verifying = (file: string, seen: string, ...flags: string[]) => {
    const folder = tempFolder({ file, seen });
    return onStore('verify', join(folder, 'file'), '--seen', join(folder, 'seen'), ...flags);
  };

  it('passes `skald verify --seen` against the true log', async () => {
    const { code, stdout } = await verifying(files.whole, files.seen);
    expect([code, stdout]).toEqual([
      0,
      expect.stringMatching(/passed +seen +red kept (\d+) of the \1 events/),
    ]);
  });

  it.each([
    ['a list', (events) => JSON.stringify(events, null, 2)],
    ['a page', (events) => JSON.stringify({ next: null, events })],
    ['lines', (events) => events.map((event) => `${JSON.stringify(event)}\r\n`).join('')],
    [
      'a stream',
      (events) =>
        `retry: 1000\n\n${events.map((event) => `id: ${event.version}\ndata: ${JSON.stringify(event)}\n\n:\n\n`).join('')}`,
    ],
  ])('reads the same as %s', async (_, save) => {
    const saved = save(JSON.parse(files.seen).events);
    expect(await verifying(files.whole, saved, '--team', 'red')).toEqual(
      await verifying(files.whole, files.seen),
    );
  });

  it('catches a hidden card that was changed, and a false one that was shown, each at its version', async () => {
    expect((await onStore('verify', join(tempFolder({ file: files.rigged }), 'file'))).code).toBe(0);
    expect(await verifying(files.rigged, files.seen, '--team', 'red')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining(
        `FAILED at version ${chosenAt}: event ${chosenAt} was changed after red saw its hash`,
      ),
    });
    expect(await verifying(files.whole, files.falsely, '--team', 'red')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('FAILED at version 5: event 5 showed red "fire-9" as its data.card'),
    });
  });

  it.each([
    ['a list with no team', () => files.falsely, 'add --team <id>'],
    [
      'a stream that stops within an envelope',
      () => `data: ${JSON.stringify(JSON.parse(files.falsely)[0])}\n\ndata: {"at`,
      'seen:3:',
    ],
    ['no envelopes', () => '[]', 'holds no envelopes'],
    ['something else', () => '{"state":{}}', 'events'],
  ])('is refused as %s', async (_, seen, cause) => {
    const { code, stderr } = await verifying(files.whole, seen());
    expect([code === 0, stderr]).toEqual([false, expect.stringContaining(cause)]);
  });

  it('is checked by the client, which catches a server that lies to it', async () => {
    const honest = await played((await Battle.create(server, DUEL)).created);
    const { keys } = await ok(server.get('/v1/keys'));
    expect(await honest.seat.checkSeen(duel, { trustedKeys: [keys[0].keyId] })).toMatchObject({
      ok: true,
      signerChecked: true,
    });
    expect((await honest.seat.seenBy('all').get({ version: 3 })).state.deck).toHaveLength(24);

    const { created } = await Battle.create(server, DUEL);
    const cheated = await played(created, (text) => text.replace(created.state.hands.red[1], 'fire-9'));
    expect(await cheated.seat.checkSeen(duel)).toMatchObject({ ok: false, firstBadVersion: 5 });
  });

  describeInBrowser('in a browser', () => {
    it('gets the same verdicts as in Node, from the engine and from the client', async () => {
      const trial = `import { SkaldClient } from 'skald/client';
        import { verify } from 'skald/engine';
        import duel from './card-duel.mjs';
        globalThis.trial = async (files) => {
          const cases = [[files.whole, files.seen], [files.rigged, files.seen], [files.whole, '{"view":"red","events":' + files.falsely + '}']];
          const verdicts = [];
          for (const [file, seen] of cases) {
            const fetch = async () => new Response(file, { headers: { 'content-type': 'application/json' } });
            const battle = new SkaldClient({ url: 'http://localhost', fetch }).battle('any');
            battle.keep(JSON.parse(seen));
            verdicts.push(verify(duel, file, { seen: JSON.parse(seen) }), await battle.checkSeen(duel));
          }
          return verdicts;
        };`;
      const sources = { 'trial.mjs': trial, 'card-duel.mjs': readFileSync(CARD_DUEL, 'utf8') };
      const call = `trial(${JSON.stringify(files)})`;
      const inNode = await runModule(
        `import './trial.mjs'; console.log(JSON.stringify(await ${call}));`,
        sources,
      );
      const project = projectWith({
        ...sources,
        'index.html':
          '<meta charset="utf-8"><link rel="icon" href="data:,"><script src="dist/trial.js"></script>',
      });
      const lib = "{ entry: 'trial.mjs', formats: ['iife'], name: 'unused', fileName: () => 'trial.js' }";
      writeFileSync(join(project, 'vite.config.mjs'), `export default { build: { lib: ${lib} } };`);
      const bundling = spawnNode(
        [join(ROOT, 'node_modules/vite/bin/vite.js'), 'build', project, '--logLevel=warn'],
        {},
      );
      expect(await bundling.exited).toBe(0);

      const page = await openPage(pathToFileURL(join(project, 'index.html')).href);
      expect(await page.evaluate(call)).toEqual(inNode);
      expect(inNode.map(({ ok, firstBadVersion }) => firstBadVersion ?? ok)).toEqual([
        true,
        true,
        chosenAt,
        chosenAt,
        5,
        5,
      ]);
    });
  });
});
