import { join } from 'node:path';
import { Battle } from './support/battles';
import { ok, Server } from './support/server';
import { cleanUp, pipeOf, skald, tempFolder } from './support/skald';

let server: Server;
beforeAll(async () => {
  server = await Server.hosted();
});
afterAll(cleanUp);

const PIKES = 'Pike-Guard [5] Q4+ D4+ | 90pts | Fearless\n5x Sling (18", A1, AP(1)), 5x Pike (A1)';
const OGRES = 'Ogres [2] Q4+ D4+ | 120pts | Tough(3), Grumpy\n2x Club (A3)';
const LIST = `++ Hill Folk [GF 300pts] ++\n\n2x ${PIKES}\n\n${OGRES}\n`;
const TEXT = { headers: { 'content-type': 'text/plain' } };
const fileOf = (body: unknown) => join(tempFolder({ file: body }), 'file');

describe('a wargame over HTTP', () => {
  it('is played by the bots through all its rounds, reads as prose, replays and verifies', async () => {
    const battle = await Battle.create(server, { scenario: 'border-clash', seed: 'all four rounds' });
    await battle.playTurns(12);
    const midway = await battle.read();
    expect(await battle.playToClose()).toMatchObject({ round: 4, closed: true });
    server = await server.restart();

    const stored = battle.on(server);
    expect(await stored.read(`?version=${midway.version}`)).toEqual(midway);
    expect(await stored.read('/verification')).toMatchObject({ ok: true, signerChecked: true });
    const lines = (await stored.get('/log')).text.split('\n');
    const rolled = await stored.events('type=HitsRolled,DefenseRolled');
    expect(rolled.length).toBeGreaterThan(20);
    for (const { version, data } of rolled) {
      for (const [, rule] of JSON.stringify(data).matchAll(/"rule":"([^"]+)"/g)) {
        expect(lines[version - 1]).toContain(rule);
      }
    }
    expect((await stored.read('/stats')).combatants).toHaveLength(midway.state.units.length);
    expect(await stored.read('/zones')).toEqual({ zones: [] });
  });

  it('takes list text as an army, and unknown rules only when told to ignore them', async () => {
    const setup = {
      teams: [
        { id: 'a', army: LIST },
        { id: 'b', controller: 'bot', army: PIKES },
      ],
    };
    expect((await server.post('/v1/battles', { ruleset: 'wargame', setup })).body).toMatchObject({
      status: 422,
      detail: expect.stringContaining('Grumpy'),
    });
    const battle = await Battle.create(server, {
      ruleset: 'wargame',
      setup: { ...setup, ignoreUnknownRules: true },
    });
    expect((await battle.playToClose()).status).toBe('ended');
  });

  it("gives a seat the odds of its battle's attacks, and no others", async () => {
    const battle = await Battle.create(server, { scenario: 'border-clash', seed: 'odds' });
    await battle.playToEnd();
    const { version, command } = (await battle.events()).find(
      (event) => event.command?.body.type === 'shoot',
    );
    const token = Object.values<string>(battle.created.seats)[0];
    const { wounds } = await ok(
      server.post(
        '/v1/odds',
        { ruleset: 'wargame', battleId: battle.id, version: version - 1, command: command.body },
        { token },
      ),
    );
    expect(wounds.distribution.reduce((sum, chance) => sum + chance)).toBeCloseTo(1, 9);
    expect((await server.post('/v1/odds', MATCHUP, { token })).status).toBe(403);
  });
});

describe('importing an army', () => {
  it('reads list text however it is sent, and its own native form', async () => {
    const imported = await ok(server.post('/v1/armies/import', LIST, TEXT));
    expect(imported).toMatchObject({
      points: 300,
      unitCount: 3,
      modelCount: 12,
      unknownRules: ['Grumpy'],
      warnings: [],
    });
    const pasted = Buffer.from(`\ufeff${LIST.replaceAll('\n', '\r\n').replaceAll('"', '”')}`, 'utf16le');
    for (const reply of [
      server.post('/v1/armies/import', pasted, TEXT),
      server.post('/v1/armies/import', JSON.stringify(LIST)),
      server.post('/v1/armies/import', imported.army),
    ]) {
      expect(await ok(reply)).toEqual(imported);
    }
    expect(JSON.parse((await skald(['army', fileOf(pasted), '--json'])).stdout)).toEqual(imported);
  });

  it('prints its units and its unknown rules', async () => {
    expect((await skald(['army', fileOf(LIST)])).stdout).toMatch(
      /^Hill Folk: 300 points, 3 units, 12 models\n[^]*Ogres +2 +4\+ +4\+ +120\nUnknown rules, which do nothing: Grumpy\nNot played:\n {2}Grumpy \(Ogres\): .*\n.*add --rulebook opr-3\.5\.\n$/,
    );
  });

  it('names a line that cannot be read, and what was expected', async () => {
    const broken = LIST.replace('Ogres [2] Q4+', 'Ogres [2] Qx');
    expect((await server.post('/v1/armies/import', broken, TEXT)).body).toMatchObject({
      status: 400,
      code: 'invalid-army',
      errors: expect.arrayContaining([expect.objectContaining({ line: 6 })]),
    });
    expect(await skald(['army', fileOf(broken)])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/line 6: .*expected/),
    });
    expect((await server.post('/v1/armies/import', undefined)).status).toBe(400);
  });
});

const MATCHUP = {
  ruleset: 'wargame',
  attacker: PIKES,
  defender: OGRES,
  situation: { kind: 'shoot', distance: 10 },
};

describe('wargame odds', () => {
  it('are exact, and the same from the command line, which charts them', async () => {
    const odds = await ok(server.post('/v1/odds', MATCHUP));
    // Each of 5 shots hits on 4+, and is blocked on 5+: a wound one time in three.
    expect([odds.wounds.mean, odds.wounds.distribution[0], odds.kills.mean]).toEqual(
      [5 / 3, 32 / 243, 51 / 243].map((value) => expect.closeTo(value, 9)),
    );
    expect(JSON.parse((await skald(['odds', pipeOf(MATCHUP), '--json'])).stdout)).toEqual(odds);
    expect((await skald(['odds', fileOf(MATCHUP)])).stdout).toMatch(
      /^Wounds: 1\.67 on average\n {2}0 {2}13\.2% {2}█+\n[^]*Rules that apply:\n[^]*: AP/,
    );
  });

  it("follow an upload's own rules", async () => {
    const { effects, phases } = await ok(server.get('/v1/content/wargame/rules/shielded'));
    const { contentHash } = await ok(
      server.post('/v1/content/wargame', {
        files: { 'rules.json': { rules: [{ id: 'grumpy', name: 'Grumpy', phases, effects }] } },
      }),
    );
    expect(await ok(server.post('/v1/odds', { ...MATCHUP, contentHash }))).toMatchObject({
      wounds: { mean: expect.closeTo(5 / 4, 9) },
      unknownRules: [],
    });
  });
});

describe('tactics odds', () => {
  it('are of a command in a battle, from the route or the command line', async () => {
    const battle = await Battle.create(server, { scenario: 'crypt-ambush' });
    const command = { type: 'use-ability', actorId: 'ayla', abilityId: 'fire-bolt', targetId: 'bones' };
    const question = { ruleset: 'tactics', battleId: battle.id, command };
    // Finesse 3 against 11 hits on an 8.
    expect((await ok(server.post('/v1/odds', question))).targets).toMatchObject([
      { targetId: 'bones', hitChance: expect.closeTo(0.65, 9) },
    ]);
    expect((await skald(['odds', fileOf(question)], server.env)).stdout).toMatch(
      /^bones: 65\.0% to hit, 0\.0% to defeat/,
    );
    expect((await server.post('/v1/odds', { ...question, ruleset: 'chess' })).body.detail).toContain(
      'must be one of tactics, wargame',
    );
  });
});
