import { setTimeout as sleep } from 'node:timers/promises';
import { describePostgres, eventually } from '@skald/event-store/testing';
import { Battle } from './support/battles';
import { metric, outcomeOf, settingsFor } from './support/cluster';
import { ok, Server } from './support/server';
import { CARD_DUEL, cleanUp } from './support/skald';

afterAll(cleanUp);

describePostgres('two servers, in a turn that two seats share,', (createStore) => {
  let servers: Server[];
  beforeAll(async () => {
    const settings = settingsFor(await createStore(), { SKALD_RULESETS: CARD_DUEL });
    servers = [await Server.start(settings), await Server.start(settings)];
  }, 180_000);
  afterAll(() => Promise.all(servers.map((server) => server.stop())));

  const TEAMS = ['red', 'blue'];

  it('both accept their seat, 200 times, and neither seat sees the other choice first', async () => {
    for (let races = 0; races < 200;) {
      const battle = await Battle.create(servers[races % 2], { scenario: 'card-duel' });
      const seats = TEAMS.map((teamId, i) => ({
        on: battle.on(servers[i]),
        sending: { token: battle.created.seats[teamId] },
        teamId,
      }));
      const streams = await Promise.all(
        seats.map(({ on, sending }) => on.server.follow(`${on.path}/stream`, sending)),
      );
      for (let turn = 1; turn <= 4; turn++, races++) {
        const views = await Promise.all(seats.map(({ on, sending }) => on.read('', sending)));
        const cards = views.map(({ state }, i) => state.hands[TEAMS[i]][0]);
        const replies = await Promise.all(
          seats.map(({ on, sending }, i) =>
            on.send({ type: 'choose', card: cards[i], expectedTurn: turn }, sending),
          ),
        );
        expect(replies.map(outcomeOf)).toEqual(['200', '200']);

        const { version } = await battle.read();
        for (const [i, { events }] of streams.entries()) {
          await eventually(() => expect(events).toHaveLength(version));
          const shown = events.map(({ data }) => data);
          const firstWith = (card: string, type = '') =>
            shown.findIndex((event) => event.type.startsWith(type) && JSON.stringify(event).includes(card));
          expect(shown[firstWith(cards[1 - i])].type).toBe('CardsShown');
          expect(firstWith(cards[i], 'CardChosen')).toBeLessThan(firstWith(cards[1 - i]));
          const { events: answered } = replies[i].body;
          expect(answered).toEqual(shown.slice(answered[0].version - 1, answered.at(-1).version));
        }
      }
      for (const stream of streams) stream.close();
      expect((await battle.read('/verification')).ok).toBe(true);
    }
    const lost = await Promise.all(
      servers.map((server) => metric(server, 'skald_conflicts_total{kind="append"')),
    );
    expect(lost[0] + lost[1]).toBeGreaterThan(0);
  }, 300_000);

  it('refuse a choice that was meant for an earlier turn', async () => {
    const battle = await Battle.create(servers[0], { scenario: 'card-duel' });
    await battle.playTurns(2);
    const reply = await battle
      .on(servers[1])
      .send({ type: 'auto', expectedTurn: 1 }, { token: battle.created.seats.red });
    expect([outcomeOf(reply), reply.body.currentTurn]).toEqual(['409 version-conflict', 2]);
  });

  it('play only for the team that is late, once', async () => {
    const battle = await Battle.create(servers[0], { scenario: 'card-duel', turnTimeoutSeconds: 3 });
    const { seats } = battle.created;
    const { deadlines } = await battle.read();
    expect(Object.keys(deadlines)).toEqual(TEAMS);
    await ok(battle.send({ type: 'auto' }, { token: seats.blue }));
    expect(await battle.read('', { token: seats.blue })).toMatchObject({
      waitingFor: ['red'],
      deadlines: { red: deadlines.red },
    });

    await sleep(Date.parse(deadlines.red) - Date.now());
    await eventually(async () => expect((await battle.read()).state.turn).toBeGreaterThan(1));
    await ok(battle.send({ type: 'abort' }));
    const choices = await battle.events('type=CardChosen&round=1');
    expect(choices.map(({ data, command }) => `${data.teamId} ${command.sender}`)).toEqual([
      'blue team',
      'red timer',
    ]);
    expect((await battle.events('type=CardChosen&round=1&view=red'))[0].command.sender).toBe('timer');
    expect((await battle.read('/verification')).ok).toBe(true);
  });

  it('play a whole battle for two that are absent, and a bot at once for its own team alone', async () => {
    const absent = await Battle.create(servers[0], { scenario: 'card-duel', turnTimeoutSeconds: 0.1 });
    await eventually(async () => expect((await absent.read()).state.closed).toBe(true), 50_000);
    expect((await absent.read('/verification')).ok).toBe(true);

    const teams = [{ id: 'red' }, { id: 'blue', controller: 'bot' }];
    const battle = await Battle.create(servers[1], { ruleset: 'card-duel', setup: { teams } });
    const { events } = await ok(battle.send({ type: 'auto' }, { token: battle.created.seats.red }));
    expect(events.slice(-2).map(({ type }) => type)).toEqual(['Concealed', 'TeamDecided']);
    expect(await battle.read()).toMatchObject({ waitingFor: ['red'], state: { turn: 2 } });
  });
});
