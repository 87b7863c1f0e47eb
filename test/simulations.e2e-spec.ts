import { join } from 'node:path';
import { eventually } from '@skald/event-store/testing';
import { Battle, sparring } from './support/battles';
import { ok, Server } from './support/server';
import { cleanUp, pipeOf, skald, tempFolder } from './support/skald';

let server: Server;
beforeAll(async () => {
  server = await Server.start({ SKALD_SIMULATION_QUEUE: '2' });
});
afterAll(cleanUp);

const start = async (body: object, key?: string) =>
  `/v1/simulations/${(await ok(server.post('/v1/simulations', body, { key }))).simulationId}`;

async function reportOf(body: object) {
  const path = await start(body);
  return eventually(async () => {
    const simulation = await ok(server.get(path));
    expect(simulation.status).toBe('done');
    return simulation.report;
  });
}

async function expectSameEnding(battle: Battle, { winner, rounds }: { winner: string; rounds: number }) {
  expect(await battle.playToEnd()).toMatchObject({ winner, round: rounds });
}

describe('a simulation', () => {
  it('gives the same report for a seed on any number of workers, from the server or the command line', async () => {
    const report = await reportOf({ scenario: 'crypt-ambush', runs: 60, seed: 's' });
    expect(report.totals.map(({ group }) => group)).toEqual(
      expect.arrayContaining(['combosCompleted', 'zonesTicked', 'currencyDropped']),
    );
    for (const workers of ['1', '3']) {
      const { stdout } = await skald([
        'simulate',
        'crypt-ambush',
        '--runs',
        '60',
        '--seed',
        's',
        '--workers',
        workers,
        '--json',
      ]);
      expect(JSON.parse(stdout)).toEqual(report);
    }
  });

  it('names runs that end the same way as practice battles, in each ruleset', async () => {
    const { scenarios } = await ok(server.get('/v1/scenarios'));
    for (const { id: scenario } of new Map<string, { id: string }>(
      scenarios.map((one) => [one.ruleset, one]),
    ).values()) {
      const { typical, best, worst } = (await reportOf({ scenario, runs: 20, seed: 'watch' })).examples;
      for (const run of [typical, best, worst]) {
        await expectSameEnding(await Battle.create(server, { scenario, seed: run.seed }), run);
      }
    }
  });

  it('of one run has the statistics of the practice battle with its seed', async () => {
    const body = sparring({ health: 80 });
    const { examples, combatants } = await reportOf({ ...body, runs: 1 });
    const battle = await Battle.create(server, { ...body, seed: examples.typical.seed });
    await battle.playToEnd();
    const played = (await battle.read('/stats')).combatants.map(({ damageDealt }) => damageDealt.total);
    expect(combatants.map(({ damageDealt }) => damageDealt.value)).toEqual(played);
  });

  it('of a live position names runs that end the same way as forks, and leaves the battle alone', async () => {
    const battle = await Battle.create(server, { ...sparring({ health: 80 }), seed: 'even' });
    await ok(battle.send({ type: 'auto', entropy: 'mine' }));
    await battle.playTurns(2);
    const now = await battle.read();
    const version = now.version - 3;
    const { best, worst } = (await reportOf({ battleId: battle.id, version, runs: 200, seed: 's' })).examples;
    expect([best.winner, worst.winner]).toEqual(['red', 'blue']);
    for (const run of [best, worst]) {
      await expectSameEnding(await battle.fork({ version, seed: run.seed }), run);
    }
    expect(await battle.read()).toEqual(now);
  });

  it('of a million runs shows progress, lets commands through, waits in a bounded queue, and can be cancelled', async () => {
    const body = { scenario: 'crypt-ambush', runs: 1_000_000 };
    const [running, ...copies] = await Promise.all(Array.from({ length: 20 }, () => start(body, 'big')));
    expect(copies).toEqual(Array(19).fill(running));
    const queued = await start(body);
    expect(await server.post('/v1/simulations', body)).toMatchObject({
      status: 429,
      headers: { 'retry-after': '5' },
      body: { code: 'simulation-queue-full' },
    });
    await eventually(async () => expect((await ok(server.get(running))).completedRuns).toBeGreaterThan(0));
    await (await Battle.create(server, sparring())).playTurns(20);
    expect([(await ok(server.get(running))).status, (await ok(server.get(queued))).status]).toEqual([
      'running',
      'queued',
    ]);

    for (const path of [queued, running]) {
      expect((await ok(server.send('DELETE', path, undefined))).status).toBe('cancelled');
    }
    expect((await reportOf({ ...body, runs: 2 })).runs).toBe(2);
    expect(await ok(server.get(running))).toMatchObject({ status: 'cancelled', runs: 1_000_000 });
  });

  it('is listed with what it is of and how it stands, and keeps its set-up, for the command line too', async () => {
    const { ruleset, setup } = sparring({ health: 20 });
    const battle = await Battle.create(server, sparring());
    const report = await reportOf({ ruleset, setup, runs: 3, metadata: { title: 'Sparring' } });
    const running = await start({ scenario: 'Ford-Patrol', rulebook: 'opr-3.5', runs: 1_000_000 });
    const queued = await start({ battleId: battle.id, runs: 5 });
    const { simulations, next } = await eventually(async () => {
      const page = await ok(server.get('/v1/simulations?limit=2'));
      expect(page.simulations).toMatchObject([
        { status: 'queued', subject: { position: { battleId: battle.id, version: battle.created.version } } },
        { status: 'running', subject: { ruleset: 'wargame', scenario: 'ford-patrol', rulebook: 'opr-3.5' } },
      ]);
      return page;
    });
    expect((await server.get(`${queued}/setup`)).body).toMatchObject({
      status: 404,
      code: 'setup-not-found',
    });
    for (const path of [queued, running]) await ok(server.send('DELETE', path, undefined));

    const [done] = (await ok(server.get(`/v1/simulations?limit=1&cursor=${next}`))).simulations;
    const { teams, draws, drawRate, contentHash } = report;
    const path = `/v1/simulations/${done.simulationId}`;
    expect(done).toEqual({ ...(await ok(server.get(path))), report: { teams, draws, drawRate } });
    expect(done.subject).toMatchObject({
      contentHash,
      teams: ['red', 'blue'],
      metadata: { title: 'Sparring' },
    });
    expect(await ok(server.get(`${path}/setup`))).toEqual({ ruleset, setup });

    const printed = async (...args: string[]) => (await skald(['simulations', ...args], server.env)).stdout;
    expect((await printed()).split('\n').slice(0, 3)).toEqual([
      expect.stringMatching(`^${simulations[0].simulationId} .* red vs blue  cancelled at 0 of 5 runs$`),
      expect.stringContaining('ford-patrol  cancelled'),
      expect.stringMatching(/Sparring {2}3 runs: red [\d.]+%, blue /),
    ]);
    expect(await printed(done.simulationId)).toMatch(/^3 runs with seed [^]*red wins/);
    expect(JSON.parse(await printed(done.simulationId, '--setup'))).toEqual({ ruleset, setup });
  });

  it.each([
    [{ scenario: 'crypt-ambush' }, 400, 'runs is required'],
    [{ scenario: 'crypt-ambush', runs: 1_000_001 }, 400, 'from 1 to 1000000'],
    [{ scenario: 'crypt-ambush', battleId: 'b', runs: 1 }, 400, 'cannot be given with battleId'],
    [{ battleId: 'b', runs: 1 }, 404, 'no battle'],
  ])('refuses %j', async (body, status, cause) => {
    expect((await server.post('/v1/simulations', body)).body).toMatchObject({
      status,
      detail: expect.stringContaining(cause),
    });
  });

  it('is failed, not left running, when its server stops, and a finished one is kept', async () => {
    const done = await start({ scenario: 'crypt-ambush', runs: 1 });
    const kept = await eventually(async () => {
      const simulation = await ok(server.get(done));
      expect(simulation.status).toBe('done');
      return simulation;
    });
    const path = await start({ scenario: 'crypt-ambush', runs: 1_000_000 });
    expect(await server.stop()).toBe(0);
    server = await Server.start(server.env);
    expect([await ok(server.get(path)), await ok(server.get(done))]).toMatchObject([
      { status: 'failed' },
      kept,
    ]);
    await eventually(async () =>
      expect((await ok(server.get('/v1/simulations?limit=2'))).simulations).toMatchObject([
        { status: 'failed', error: 'the server that had it stopped' },
        { status: 'done' },
      ]),
    );
  });
});

describe('skald simulate', () => {
  it('shows what a balance change does, and that it is beyond noise', async () => {
    const skeleton = {
      ...(await ok(server.get('/v1/content/tactics/monsters/skeleton'))),
      baseHealth: 400,
      baseAttack: 60,
    };
    const folder = tempFolder({ 'monsters.json': { monsters: [skeleton] } });
    const { stdout } = await skald([
      'simulate',
      'crypt-ambush',
      '--runs',
      '40',
      '--seed',
      's',
      '--compare',
      folder,
    ]);
    expect(stdout).toMatch(/heroes wins +\d+\.\d% +0\.0% +-\d+\.\d% .* beyond noise\n/);
    expect(stdout).toMatch(/\n {2}draws +0\.0% +0\.0% +0\.0% +-\d+\.\d% to \+\d+\.\d% +0 of 40 +0 of 40\n/);
  });

  it("takes a saved request's scenario, runs and seed, unless a flag says otherwise", async () => {
    const body = {
      scenario: 'goblin-raid',
      runs: 7,
      seed: 'x',
      metadata: { match: '1' },
      turnTimeoutSeconds: 5,
    };
    const path = join(tempFolder({ 'request.json': body }), 'request.json');
    const { stdout } = await skald(['simulate', path, '--json']);
    expect(JSON.parse(stdout)).toEqual(await reportOf(body));
    expect((await skald(['simulate', path, '--runs', '2'])).stdout).toMatch(/^2 runs with seed x\n/);
  });

  it('does not pass a random member off as one monster, nor a summons as being in every run', async () => {
    const simulate = ['simulate', 'wandering-monsters', '--runs', '12', '--seed', 'r'];
    const { combatants } = JSON.parse((await skald([...simulate, '--json'])).stdout);
    expect(combatants).toContainEqual(
      expect.objectContaining({ id: 'monster-1', name: 'monster-1', runs: 12 }),
    );
    expect(new Set(combatants.map(({ label }) => label)).size).toBe(combatants.length);
    const summons = combatants.find(({ id }) => /^(skeleton|slime)-/.test(id));
    expect(summons.runs).toBeLessThan(12);
    expect((await skald(simulate)).stdout).toMatch(
      new RegExp(`\\n {2}${summons.id} +\\S+ +${summons.runs} +\\d.* ${summons.label}\\n`),
    );
  });

  it('reads a set-up from a pipe', async () => {
    const { stdout } = await skald(['simulate', pipeOf(sparring({ health: 20 })), '--runs', '5']);
    expect(stdout).toMatch(/^5 runs with seed/);
  });

  it('reads a set-up from a file, and names the line of a mistake in one', async () => {
    const folder = tempFolder({
      'good.json': sparring({ health: 20 }),
      'bad.json': '{"ruleset": "tactics",\n"setup": {"teams": 2}}',
    });
    expect((await skald(['simulate', join(folder, 'good.json'), '--runs', '5'])).stdout).toMatch(
      /^5 runs with seed \w+\n[^]*red wins/,
    );
    expect(await skald(['simulate', join(folder, 'bad.json')])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('bad.json:2: setup.teams must be a list'),
    });
  });
});
