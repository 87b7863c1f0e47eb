import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '@skald/event-store/testing';
import { attack, Battle, sparring } from './support/battles';
import { ok, Server } from './support/server';
import { cleanUp } from './support/skald';

let server: Server;
beforeAll(async () => {
  server = await Server.start({ SKALD_LOG_LEVEL: 'debug' });
});
afterAll(cleanUp);

describe("a live battle's seed", () => {
  it('is in no reply, stream, export, fork, error, log line or stored byte before the end', async () => {
    const battle = await Battle.create(server, sparring({ blue: 'bot', health: 60 }));
    const stream = await server.follow(`${battle.path}/stream`);
    const odds = { ruleset: 'tactics', battleId: battle.id, command: attack('ayla', 'borin') };
    const replies = [await server.post('/v1/odds', odds), await battle.send({ type: 'auto' }, { key: 'k' })];
    replies.push(
      await battle.send(attack('ayla', 'nobody')),
      await battle.send({ type: 'auto', expectedVersion: 1 }),
    );

    const { paths } = await ok(server.get('/openapi.json'));
    const readable = Object.keys(paths).filter((path) => paths[path].get && !path.endsWith('/stream'));
    for (const path of readable) {
      replies.push(await server.get(path.replace('{id}', battle.id).replace('{combatantId}', 'ayla')));
    }

    const fork = await battle.fork({ version: battle.created.version });
    await fork.playToClose();
    replies.push(await fork.get('/export'), await fork.get('/log'), await fork.get('/verification'));
    const { simulationId } = await ok(server.post('/v1/simulations', { battleId: battle.id, runs: 3 }));
    replies.push(
      await eventually(async () => {
        const reply = await server.get(`/v1/simulations/${simulationId}`);
        expect(reply.body.status).toBe('done');
        return reply;
      }),
    );

    const data = server.env.SKALD_DATA;
    const files = readdirSync(data).map((name) => readFileSync(join(data, name)));
    const everything = Buffer.concat([
      ...files,
      Buffer.from(JSON.stringify([battle.created, fork.created, stream.events, replies]) + server.log),
    ]);
    await battle.playToEnd();
    const seed = Buffer.from((await battle.events('type=BattleEnded'))[0].data.seed, 'hex');
    const seedHash = (await battle.events('type=BattleStarted'))[0].data.seedHash;

    expect(everything.includes(seedHash)).toBe(true);
    for (const spelling of [
      seed,
      ...(['hex', 'base64', 'base64url'] as const).map((form) => seed.toString(form)),
      seed.join(','),
    ]) {
      expect(everything.includes(spelling)).toBe(false);
    }
    stream.close();
  });

  it('cannot be found out through forks or odds, which say nothing of its next roll', async () => {
    const rollOf = async (battle: Battle) =>
      (await ok(battle.send(attack('ayla', 'borin')))).events[0].data.roll;
    const odds = new Set<string>();
    let foretold = 0;
    for (let i = 0; i < 40; i++) {
      const battle = await Battle.create(server, sparring());
      const question = { ruleset: 'tactics', battleId: battle.id, command: attack('ayla', 'borin') };
      odds.add((await server.post('/v1/odds', question, { token: battle.created.seats.red })).text);
      if ((await rollOf(await battle.fork({ version: 1 }))) === (await rollOf(battle))) foretold += 1;
    }
    expect(odds.size).toBe(1);
    // Chance gives 2 of 40. It gives 15 or more about once in three billion runs.
    expect(foretold).toBeLessThan(15);
  });
});
