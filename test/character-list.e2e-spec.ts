import { SkaldClient } from '@skald/client';
import { describeEachStore, eventually } from '@skald/event-store/testing';
import { Battle, easyPrey } from './support/battles';
import { API_KEY, outcomeOf, settingsFor } from './support/cluster';
import { Server } from './support/server';
import { cleanUp, skald } from './support/skald';

afterAll(cleanUp);

describeEachStore('characters', (createStore) => {
  let server: Server;
  let client: SkaldClient;
  const ids: string[] = [];
  beforeAll(async () => {
    server = await Server.hosted(settingsFor(await createStore()));
    client = new SkaldClient({ url: server.url, token: API_KEY });
    for (const [name, classId, metadata] of [
      ['Ayla', 'warrior', { player: '1', realm: 'eu' }],
      ['Borin', 'mage', { player: '1', realm: 'us' }],
      ['Cora', 'mage', undefined],
    ] as const) {
      ids.push((await client.createCharacter({ name, classId, metadata })).characterId);
    }
  });
  afterAll(() => server.stop());

  it('are listed newest first, in pages, by class and by metadata', async () => {
    const names = async (filter: object) => (await client.characters(filter).all()).map(({ name }) => name);
    const { level, metadata } = await client
      .character(ids[1])
      .send({ type: 'grant-experience', amount: 5000 });

    await eventually(async () =>
      expect(await client.characters({ metadata: { realm: 'us' } }).all()).toEqual([
        {
          characterId: ids[1],
          name: 'Borin',
          classId: 'mage',
          level,
          metadata,
          createdAt: expect.any(String),
        },
      ]),
    );
    expect([level > 1, metadata]).toEqual([true, { player: '1', realm: 'us' }]);
    expect(await names({ limit: 1 })).toEqual(['Cora', 'Borin', 'Ayla']);
    expect(await names({ classId: 'Mage' })).toEqual(['Cora', 'Borin']);
    expect(await names({ search: 'OR' })).toEqual(['Cora', 'Borin']);
    expect(await names({ search: ids[0].slice(0, 8) })).toEqual(['Ayla']);
    for (const search of ['realm', '%']) expect(await names({ search })).toEqual([]);
    expect((await skald(['characters', '--search', 'yl'], server.env)).stdout).toMatch(/^.* Ayla\n$/);
    expect(await names({ metadata: { player: '1', realm: 'eu' } })).toEqual(['Ayla']);
    expect(
      (await skald(['characters', '--metadata', 'player=1', '--class', 'mage'], server.env)).stdout,
    ).toBe(`${ids[1]}  level ${level} mage  Borin\n`);
    expect(outcomeOf(await server.get('/v1/characters?player=1'))).toBe('400 invalid-request');
    expect(
      outcomeOf(await server.post('/v1/characters', { name: 'D', classId: 'mage', metadata: { a: 1 } })),
    ).toBe('400 invalid-request');
  });

  it("keep a command's reason on each of its events", async () => {
    const character = client.character(ids[2]);
    const { events } = await character.send(
      { type: 'grant-experience', amount: 5000 },
      { reason: 'Ticket 12' },
    );
    await character.send({ type: 'grant-item', itemId: 'iron_sword' });
    const reasons = (await character.events().all()).map(({ data }) => data.reason);
    expect(events.length).toBeGreaterThan(1);
    expect(reasons).toEqual([undefined, ...events.map(() => 'Ticket 12'), undefined]);
  });

  it('are examined with their whole purse beside what the battle gave, by the operator and their own seat alone', async () => {
    const character = client.character(ids[0]);
    await character.send({ type: 'grant-currency', currencyId: 'gold', amount: 1000 });
    await character.send({ type: 'grant-experience', amount: 1 });
    const battle = await Battle.create(server, easyPrey({ characterId: character.id }));
    await battle.playToClose();
    const { seats, spectatorToken } = battle.created;

    for (const token of [API_KEY, seats.heroes]) {
      await eventually(async () => {
        const { currency, experience, character: whole } = await battle.read('/combatants/ayla', { token });
        expect(whole).toMatchObject({ currency: { gold: currency.gold + 1000 }, experience: experience + 1 });
      });
    }
    expect(await battle.read('/combatants/ayla', { token: spectatorToken })).not.toHaveProperty('character');
    expect(await battle.read('/combatants/orc')).not.toHaveProperty('character');
  });
});
