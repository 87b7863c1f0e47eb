import { eventually } from '@skald/event-store/testing';
import { Battle, longBotFight, sparring } from './support/battles';
import { ok, Server } from './support/server';
import { cleanUp, skald } from './support/skald';

afterAll(cleanUp);

describe('after kill -9 under load', () => {
  it('has every acknowledged command, none in part and none twice, and plays on', async () => {
    let server = await Server.start();
    const battles = await Promise.all(
      Array.from({ length: 16 }, (_, i) =>
        Battle.create(server, sparring({ blue: i % 2 ? 'bot' : 'client' })),
      ),
    );
    const players = battles.map((battle) => ({ battle, answers: [] as { events: { version: number }[] }[] }));
    const acknowledged = () => players.reduce((sum, { answers }) => sum + answers.length, 0);
    // A command that got no answer is sent again under the same key.
    const sendNext = async (player: (typeof players)[number]) => {
      player.answers.push(
        await ok(player.battle.on(server).send({ type: 'auto' }, { key: `turn-${player.answers.length}` })),
      );
    };

    for (let crash = 1; crash <= 3; crash++) {
      const load = Promise.all(
        players.map(async (player) => {
          try {
            for (;;) await sendNext(player);
          } catch (error) {
            return (error as NodeJS.ErrnoException).code;
          }
        }),
      );
      await eventually(() => expect(acknowledged()).toBeGreaterThan(crash * 250));
      await server.stop('SIGKILL');
      for (const code of await load) expect(code).toMatch(/^E(CONNRESET|CONNREFUSED|PIPE)$/);
      server = await Server.start(server.env);
    }

    await Promise.all(players.map(sendNext));
    for (const { battle, answers } of players) {
      const events = await battle.on(server).events();
      for (const event of answers.flatMap((answer) => answer.events)) {
        expect(events[event.version - 1]).toEqual(event);
      }
      expect(events.filter(({ command }) => command?.keyHash)).toHaveLength(answers.length);
    }
    // Re-execution fails on a command that has lost any of its events.
    expect(await skald(['verify', '--all'], server.env)).toMatchObject({
      code: 0,
      stdout: '16 battles checked: 16 verified, 0 failed.\n',
    });
  });

  it('resumes bot turns with no request to prompt it', async () => {
    let server = await Server.start();
    const creating = server.post('/v1/battles', longBotFight()).catch(() => undefined);
    const listed = async () => (await ok(server.get('/v1/battles'))).battles[0];
    await eventually(async () => expect((await listed()).version).toBeGreaterThan(20));
    await server.stop('SIGKILL');
    await creating;

    const restartedAt = new Date().toISOString();
    server = await Server.start(server.env);
    const newest = async () => (await ok(server.get('/v1/events?order=newest&limit=1'))).events[0];
    await eventually(async () => expect((await newest()).at > restartedAt).toBe(true));
    const resumed = await listed();
    await eventually(async () => expect((await listed()).version).toBeGreaterThan(resumed.version + 1000));
    const battle = new Battle(server, resumed);
    await ok(battle.send({ type: 'abort' }));
    expect((await battle.read('/verification')).ok).toBe(true);
  });
});
