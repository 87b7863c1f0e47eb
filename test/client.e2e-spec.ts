import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { ConnectionError, scopeOf, SkaldClient, SkaldError, teamOfSeat } from '@skald/client';
import { eventually } from '@skald/event-store/testing';
import { FaultyLink } from './support/faulty-link';
import { Receiver } from './support/receiver';
import { ok, Server } from './support/server';
import { cleanUp, ROOT, typeErrors } from './support/skald';

jest.setTimeout(180_000);

const KEY = 'the-operators-key-for-these-tests';
const QUICK = { firstDelayMs: 1, maxDelayMs: 20 };
const AMBUSH = { ruleset: 'tactics', scenario: 'crypt-ambush' } as const;
const MOVE = { type: 'move', actorId: 'ayla', to: { x: 0, y: 0 } } as const;
const UNIT = 'Wardens [5] Q4+ D4+ | 100pts\n5x Rifle (24", A1)';

let server: Server;
let link: FaultyLink;
let direct: SkaldClient;
let linked: SkaldClient;

beforeAll(async () => {
  server = await Server.start({ SKALD_API_KEY: KEY });
});
beforeEach(async () => {
  link = await FaultyLink.to(server.url);
  direct = new SkaldClient({ url: server.url, token: KEY });
  linked = new SkaldClient({ url: link.url, token: KEY, retry: QUICK });
});
afterEach(() => link.close());
afterAll(cleanUp);

/** A battle in which it is Ayla's turn. */
function ambush(more = {}) {
  const ayla = { id: 'ayla', classId: 'mage', position: { x: 1, y: 1 }, overrides: { initiative: 50 } };
  const teams = [
    { id: 'heroes', members: [ayla] },
    {
      id: 'crypt',
      controller: 'bot' as const,
      members: [{ id: 'bones', monsterId: 'skeleton', position: { x: 3, y: 1 } }],
    },
  ];
  return direct.createBattle({ ruleset: 'tactics', setup: { teams }, ...more });
}

async function collect<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

describe('a request over a link that fails', () => {
  it('plays a move once when the request is dropped, and then the reply', async () => {
    const created = await ambush();
    link.faults = ['drop-request', 'drop-reply'];
    const battle = linked.withToken(created.seats.heroes).battle(created);

    const answer = await battle.send(MOVE, { expectedVersion: created.version });

    const [first, ...retries] = link.requests;
    expect(retries).toEqual([first, first]);
    expect(await battle.events({ type: 'CombatantMoved' }).all()).toEqual(answer.events);
    expect(await battle.get()).toMatchObject({ version: answer.version, hash: answer.hash });
    await expect(battle.send({ type: 'end-turn', actorId: 'ayla' })).resolves.toHaveProperty('events');
  });

  it('creates one battle when its reply is cut short, and then never comes', async () => {
    link.faults = [{ cutAfterBytes: 40 }, 'swallow-reply'];
    const impatient = new SkaldClient({ url: link.url, token: KEY, retry: QUICK, timeoutMs: 1000 });
    const { battleId } = await impatient.createBattle({ ...AMBUSH, metadata: { match: 'a&b=c' } });
    expect(link.requests.length).toBeGreaterThanOrEqual(3);
    await eventually(async () =>
      expect(await direct.battles({ metadata: { match: 'a&b=c' } }).all()).toMatchObject([{ battleId }]),
    );
  });

  it('waits for as long as Retry-After asks, in seconds or as a date', async () => {
    for (const retryAfter of ['3600', new Date(Date.now() + 3_700_000).toUTCString()]) {
      link.faults = [{ status: 429, headers: { 'retry-after': retryAfter } }];
      const stopper = new AbortController();
      const onRetry = jest.fn(() => setImmediate(() => stopper.abort('enough')));
      const client = new SkaldClient({ url: link.url, retry: QUICK, onRetry });
      await expect(client.keys({ signal: stopper.signal })).rejects.toBe('enough');
      expect((onRetry.mock.calls as unknown[][])[0][1]).toBeGreaterThanOrEqual(3_600_000);
    }
    expect(link.requests).toHaveLength(2);
  });

  it('backs off up to its limit, and then throws a ConnectionError', async () => {
    link.faults = Array(5).fill('drop-request');
    const delays: number[] = [];
    const retry = { attempts: 5, firstDelayMs: 4, maxDelayMs: 16 };
    const client = new SkaldClient({ url: link.url, retry, onRetry: (_, delay) => delays.push(delay) });
    await expect(client.keys()).rejects.toThrow(ConnectionError);
    expect(link.requests).toHaveLength(5);
    expect(delays.map((delay) => 2 ** Math.ceil(Math.log2(delay)))).toEqual([4, 8, 16, 16]);
  });

  it("retries a gateway's 502, and names an answer that is not Skald's", async () => {
    link.faults = [{ status: 502, body: '<html>' }];
    expect(await linked.keys()).toHaveLength(1);
    link.faults = [404, 200, 200].map((status) => ({ status, body: '<html>' }));
    for (const call of [() => linked.keys(), () => linked.keys(), () => linked.battle('b').follow().next()]) {
      await expect(call()).rejects.toMatchObject({ code: 'unexpected-reply' });
    }
  });
});

describe('errors', () => {
  it('are typed, and are not retried', async () => {
    const created = await ambush();
    const battle = linked.battle(created);
    const refusal = await battle
      .send({ type: 'attack', actorId: 'ayla', targetId: 'bones' })
      .catch((error) => error);
    expect(refusal).toBeInstanceOf(SkaldError);
    expect(refusal).toMatchObject({ status: 422, code: 'out-of-range' });
    await expect(battle.send(MOVE, { expectedVersion: 1 })).rejects.toMatchObject({
      code: 'version-conflict',
      currentVersion: created.version,
    });
    await expect(battle.send({ type: 'move' } as never)).rejects.toMatchObject({
      code: 'invalid-request',
      errors: [{ path: 'actorId' }],
    });
    expect(link.requests).toHaveLength(3);
  });

  it('name a URL, token or id that cannot be sent', async () => {
    expect(() => new SkaldClient({ url: 'localhost:3000' })).toThrow('must start with http://');
    expect(() => linked.withToken('two\nlines')).toThrow('printable ASCII');
    await expect(linked.battle('b').examine('..')).rejects.toThrow('cannot be put in a URL');
    await expect(linked.battle('../keys?').get()).rejects.toMatchObject({ code: 'battle-not-found' });
  });
});

describe('entropy', () => {
  const entropyOf = ({ events }) => events[0].command.entropy;

  it('is fresh for each command, unless it is given or turned off', async () => {
    const battle = direct.battle((await ambush()).battleId);
    const step = (x: number, options = {}) =>
      battle.send({ ...MOVE, to: { x, y: 0 } }, options).then(entropyOf);
    const made = [await step(0), await step(1)];
    expect(new Set(made).size).toBe(2);
    expect(made).toEqual(Array(2).fill(expect.stringMatching(/^[0-9a-f]{32}$/)));
    expect(await step(0, { entropy: 'mine' })).toBe('mine');
    expect(await step(1, { entropy: false })).toBeUndefined();
  });

  it('is left out of a practice battle, which so stays repeatable', async () => {
    const play = async () => {
      const battle = direct.battle((await direct.createBattle({ ...AMBUSH, seed: 'same' })).battleId);
      await battle.playOut();
      return battle.log();
    };
    expect(await play()).toEqual(await play());
  });

  it("does not change the body that goes with the caller's own key", async () => {
    const { battleId } = await ambush();
    const send = () => direct.battle(battleId).send(MOVE, { idempotencyKey: 'turn-1' });
    expect(await send()).toEqual(await send());
  });
});

describe('following a battle', () => {
  it('gives each event once and in order, through cuts, silence and a restart', async () => {
    const created = await direct.createBattle(AMBUSH);
    link.faults = [
      { cutAfterBytes: 3000 },
      'drop-request',
      'swallow-reply',
      { status: 503 },
      { cutAfterBytes: 2500 },
    ];
    const onConnection = jest.fn();
    const following = collect(linked.battle(created).follow({ silenceMs: 1000, onConnection }));
    await direct.battle(created).send({ type: 'auto' });
    await eventually(() => expect(link.requests.length).toBeGreaterThan(5));

    server = await server.restart();
    link.target = server.url;
    const battle = linked.battle(created);
    await battle.playOut();

    expect(await following).toEqual(await battle.events().all());
    expect(onConnection).toHaveBeenCalledWith(false);
    expect(onConnection).toHaveBeenLastCalledWith(true);
    expect(await collect(battle.follow({ after: (await battle.get()).version }))).toEqual([]);
  });

  it('lets go of its connection at a break or an abort', async () => {
    const created = await ambush();
    for await (const event of linked.battle(created).follow()) if (event.version === 2) break;
    await eventually(() => expect(link.openReplies).toBe(0));

    const stopper = new AbortController();
    const options = {
      after: created.version,
      signal: stopper.signal,
      onConnection: () => stopper.abort('enough'),
    };
    await expect(collect(linked.battle(created).follow(options))).rejects.toBe('enough');
    await eventually(() => expect(link.openReplies).toBe(0));
  });

  it('stops when its token is revoked', async () => {
    const created = await ambush();
    const events = linked.withToken(created.spectatorToken).battle(created).follow();
    await events.next();
    await direct.battle(created).replaceToken();
    await expect(collect(events)).rejects.toMatchObject({ code: 'token-revoked' });
  });
});

it('has a method for every route under /v1', async () => {
  expect(await linked.rulesets()).toEqual([
    {
      id: 'tactics',
      rulesVersions: [1, 2],
      rulebooks: [],
      contentKinds: expect.arrayContaining([{ name: 'zones', idField: 'zoneId', files: ['zones.json'] }]),
    },
    {
      id: 'wargame',
      rulesVersions: [1],
      rulebooks: [expect.objectContaining({ id: 'opr-3.5' })],
      contentKinds: expect.any(Array),
    },
  ]);
  const [scenario] = await linked.scenarios();
  const { contentHash } = await linked.content('tactics').upload({ 'monsters.json': { monsters: [] } });
  expect(await linked.content('tactics', contentHash).list('damageTypes')).toContainEqual(
    await linked.content('tactics').get('damageTypes', 'fire'),
  );
  expect(await linked.importArmy(UNIT)).toMatchObject({ points: 100, modelCount: 5 });
  const matchUp = { attacker: UNIT, defender: UNIT, situation: { kind: 'shoot' as const } };
  expect((await linked.odds(matchUp)).wounds.mean).toBeCloseTo(1.25);
  const { matchups } = await linked.matchups({ attackers: UNIT, defenders: UNIT });
  expect(matchups[0].shooting.wounds.mean).toBeCloseTo(1.25);

  const hero = linked.character(
    (await linked.createCharacter({ name: 'Ayla', classId: 'mage' })).characterId,
  );
  const { events: granted } = await hero.send({ type: 'grant-currency', currencyId: 'gold', amount: 5 });
  expect(await hero.get()).toMatchObject({ currency: { gold: 5 } });
  expect((await hero.events({ limit: 1 }).all()).slice(-1)).toEqual(granted);

  const created = await linked.createBattle({ ...AMBUSH, seed: 'routes' });
  const battle = linked.battle(created);
  const { actions, version } = await battle.actions();
  const wall = actions.find((action) => 'abilityId' in action && action.abilityId === 'wall-of-fire')!;
  const bolt = actions.find((action) => 'abilityId' in action && action.abilityId === 'fire-bolt')!;
  expect((await battle.odds(bolt)).targets[0].expectedDamage).toBeGreaterThan(0);
  const { hash } = await battle.send(wall);
  expect(await battle.zones({ casterId: 'ayla' })).toMatchObject([{ zoneId: 'wall-of-fire' }]);
  expect(await battle.examine('ayla', { version })).toMatchObject({ name: 'Ayla', cooldowns: [] });
  expect(await battle.receipt()).toMatchObject({
    hash,
    signature: { keyId: (await linked.keys())[0].keyId },
  });
  expect((await battle.stats()).totals.zonesCreated).toEqual({ 'wall-of-fire': 1 });
  expect((await battle.verify()).ok).toBe(true);
  const { events } = await battle.export();
  expect(await battle.events({ limit: 2 }).all()).toEqual(events);
  expect((await battle.evidence()).events).toEqual(events);
  expect((await battle.log({ after: 1 })).map((line) => line.version)).toEqual(
    events.slice(1).map((event) => event.version),
  );
  expect(scopeOf(await battle.replaceToken({ teamId: 'heroes' }))).toEqual({
    role: 'seat',
    battleId: battle.id,
  });
  expect([created.seats.heroes, created.spectatorToken, 'seat.a.b'].map(teamOfSeat)).toEqual([
    'heroes',
    undefined,
    undefined,
  ]);
  expect(scopeOf(created.spectatorToken)).toEqual({ role: 'spectator', battleId: battle.id });
  const fork = await battle.fork({ version });
  await eventually(async () => {
    const newest = (await linked.battles({ limit: 1 }).all()).slice(0, 2);
    expect(newest.map(({ battleId }) => battleId)).toEqual([fork.battleId, battle.id]);
    expect(await linked.feed({ type: ['BattleForked', 'ZoneCreated'], limit: 1 }).all()).toContainEqual(
      events.find(({ type }) => type === 'ZoneCreated'),
    );
  });

  const short = await linked.simulate({ scenario: scenario.id, runs: 5 });
  expect(await short.wait({ everyMs: 20 })).toMatchObject({ status: 'done', report: { runs: 5 } });
  const long = await linked.simulate({ battleId: battle.id, runs: 1_000_000 });
  expect(await long.cancel()).toMatchObject({ status: 'cancelled' });
  expect(await short.setup()).toEqual({ ruleset: scenario.ruleset, setup: scenario.setup });
  await eventually(async () => {
    const newest = (await linked.simulations({ limit: 1 }).all()).slice(0, 2);
    expect(newest.map(({ simulationId }) => simulationId)).toEqual([long.id, short.id]);
  });
  await battle.follow().next();

  const receiver = await Receiver.start();
  const { webhookId } = await linked.createWebhook({ url: receiver.url, types: ['BattleErased'] });
  expect(await linked.webhooks()).toEqual([await linked.webhook(webhookId).get()]);
  await linked.webhook(webhookId).end();
  receiver.close();

  const content = linked.content('tactics');
  const { serversOwnHash } = await content.current();
  expect(await content.makeCurrent(serversOwnHash)).toMatchObject({ contentHash: serversOwnHash });
  await battle.playOut();
  expect(await battle.rerun({ contentHash: serversOwnHash })).toMatchObject({ differs: false });
  expect((await linked.diceReport({ practice: true })).battles).toBeGreaterThan(0);
  expect((await linked.balanceReport({ practice: true })).groups).toMatchObject([{ ruleset: 'tactics' }]);
  expect(await linked.reportCsv('dice', { practice: true })).toMatch(/^sides,count,/);
  expect(await linked.characters().all()).toContainEqual(expect.objectContaining({ characterId: hero.id }));

  await new SkaldClient({ url: link.url, token: KEY, socket: true }).battle(fork).send({ type: 'abort' });
  expect(await linked.battle(fork).erase()).toMatchObject({ battleId: fork.battleId });
  expect(await hero.erase()).toEqual({ characterId: hero.id, battleIds: [], simulationIds: [] });
  expect(await hero.erase()).toBeUndefined();
  expect((await linked.followFeed({ type: 'CharacterErased' }).next()).value!.event).toMatchObject({
    characterId: hero.id,
  });

  const { paths } = await ok(server.get('/openapi.json'));
  const unused = Object.entries<object>(paths)
    .filter(([path]) => path.startsWith('/v1/'))
    .flatMap(([path, methods]) => Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`))
    .filter((route) => {
      const pattern = new RegExp(`^${route.replace(/\{\w+\}/g, '[^/?]+')}(\\?|$)`);
      return !link.requests.some(({ method, url }) => pattern.test(`${method} ${url}`));
    });
  expect(unused).toEqual([]);
});

describe('skald/client', () => {
  const run = (args: string[], cwd = ROOT) =>
    promisify(execFile)(process.execPath, args, { cwd, env: { SKALD_URL: server.url, SKALD_API_KEY: KEY } });

  it('plays the whole fight of the example', async () => {
    const { stdout } = await run(['examples/play-a-fight.mjs']);
    expect(stdout).toMatch(/ deals \d+ to .*\nWinner: \w+\nVerified: true\n$/s);
  });

  it('loads from CommonJS, with nothing of the server or the rules', async () => {
    const script = `const { SkaldClient } = require('skald/client');
      console.log(JSON.stringify([SkaldClient.name, ...Object.keys(require.cache)]))`;
    const [name, ...loaded] = JSON.parse((await run(['-e', script])).stdout);
    expect(name).toBe('SkaldClient');
    expect(loaded.filter((path) => !/libs.client|eventsource-parser/.test(path))).toEqual([]);
  });

  it("has types that narrow in another project's ESM and CommonJS, without Node's", async () => {
    const source = `import { SkaldClient } from 'skald/client';
      export async function play(skald: SkaldClient) {
        const battle = skald.battle(await skald.createBattle({ ruleset: 'tactics', scenario: 'crypt-ambush' }));
        for await (const event of battle.follow()) if (event.type === 'DamageDealt') event.data.amount.toFixed();
        for await (const { data } of battle.events({ type: 'Healed' })) data.health.toFixed();
        await battle.send({ type: 'attack', actorId: 'ayla', targetId: 'bones' });
        await battle.send({ type: 'shoot', unitId: 'a', targetId: 'b' });
        const view = await skald.battle('id').get();
        return view.ruleset === 'wargame' ? view.state.units : view.state.units;
      }`;
    const errors = await typeErrors({ 'a.mts': source, 'b.cts': source });
    // The wargame's command in a tactics battle, and the wargame's field of a tactics state.
    expect(errors.match(/^\S+\(\d+/gm)).toEqual(['a.mts(7', 'a.mts(9', 'b.cts(7', 'b.cts(9']);
  });

  it("has the server's own types for the replies that it declares itself", async () => {
    const WARGAME = "import('skald/rules').TypesOf<typeof import('skald/wargame').wargame>";
    const pairs = {
      Verification: `import('${ROOT}/dist/libs/engine/src/index.js').Verification`,
      Simulation: `import('${ROOT}/dist/src/simulations/simulation-schemas.js').Simulation`,
      SimulationSummary: `import('${ROOT}/dist/src/simulations/simulation-schemas.js').SimulationSummary`,
      UploadedContent: `import('${ROOT}/dist/src/catalogue/upload-content.js').UploadedContent`,
      "CreatedBattle<'wargame'>": `import('skald/nest').CreatedBattle<${WARGAME}>`,
      "BattleView<'wargame'>": `import('skald/nest').BattleView<${WARGAME}>`,
      "Answer<'wargame'>": `import('skald/nest').Answer<${WARGAME}>`,
      DiceReport: `import('${ROOT}/dist/src/reports/report-schemas.js').DiceReply`,
      BalanceReport: `import('${ROOT}/dist/src/reports/report-schemas.js').BalanceReply`,
      Rerun: `import('${ROOT}/dist/libs/engine/src/index.js').RerunReport`,
      Webhook: `import('${ROOT}/dist/src/webhooks/webhook-schemas.js').WebhookView`,
      CreatedWebhook: `import('${ROOT}/dist/src/webhooks/webhook-schemas.js').NewWebhook`,
      CurrentContent: `import('${ROOT}/dist/src/catalogue/current-content.js').CurrentContentView`,
      CharacterSummary: `import('${ROOT}/dist/games/tactics/index.js').CharacterPage['characters'][0]`,
      BattleSummary: `import('${ROOT}/dist/src/battles/list/list-battles.js').BattlePage['battles'][0]`,
    };
    const checks = Object.entries(pairs).map(([name, served]) => {
      const [ours, theirs] = [
        `Required<import('skald/client').${name}>`,
        `Required<${served.replaceAll('\\', '/')}>`,
      ];
      return `export const ${name.split('<')[0]} = (ours: ${ours}, theirs: ${theirs}): [${theirs}, ${ours}] => [ours, theirs];`;
    });
    expect(await typeErrors({ 'a.mts': checks.join('\n') }, { skipLibCheck: true })).toBe('');
  });
});
