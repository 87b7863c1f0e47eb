import { describeEachStore, eventually } from '@skald/event-store/testing';
import { Battle, easyPrey, tacticsBattle } from './support/battles';
import { ok, Server } from './support/server';
import type { Reply } from './support/server';
import { cleanUp, skald } from './support/skald';

const outcomes = (replies: Reply[]) =>
  replies.map(({ status, body }) => (status < 300 ? 'ok' : body.code)).sort();
const race = async (count: number, send: () => Promise<Reply>) =>
  outcomes(await Promise.all(Array.from({ length: count }, send)));

describeEachStore('a character', (createStore) => {
  let server: Server;
  beforeAll(async () => {
    server = await Server.hosted({ SKALD_STORE: await createStore() });
  });
  afterAll(cleanUp);

  async function newCharacter(...commands: object[]) {
    const { characterId } = await ok(server.post('/v1/characters', { name: 'Sigrun', classId: 'Warrior' }));
    const path = `/v1/characters/${characterId}`;
    const character = {
      characterId,
      send: (command: object, key?: string) => server.post(`${path}/commands`, command, { key }),
      sheet: () => ok(server.get(path)),
      ledger: async () => (await ok(server.get(`${path}/events`))).events,
      hunt: (more = {}) => server.post('/v1/battles', { ...easyPrey({ characterId }), ...more }),
      enter: async (more = {}) => new Battle(server, await ok(character.hunt(more))),
    };
    for (const command of commands) await ok(character.send(command));
    return character;
  }
  const gold = (type: string, amount: number) => ({ type: `${type}-currency`, currencyId: 'gold', amount });
  const item = (type: string, itemId: string, quantity?: number) => ({ type, itemId, quantity });

  it('starts at level 1 with nothing, and is created once for a key', async () => {
    const create = () => server.post('/v1/characters', { name: 'Sigrun', classId: 'mage' }, { key: 'new' });
    const [first, second] = await Promise.all([create(), create()]);
    expect(first).toMatchObject({ status: 201, text: second.text });
    expect(first.body).toMatchObject({
      level: 1,
      experience: 0,
      nextLevelAt: 100,
      maxHealth: 100,
      currency: {},
      items: [],
      equipment: {},
    });
    expect((await server.post('/v1/characters', { name: 'X', classId: 'mgae' })).body).toMatchObject({
      status: 422,
      code: 'unknown-class',
    });
  });

  it('levels up by the table, an event for each level', async () => {
    const { send } = await newCharacter();
    const { events, ...sheet } = await ok(send({ type: 'grant-experience', amount: 250 }));
    expect(events.map(({ type, data }) => [type, data.level])).toEqual([
      ['ExperienceGained', undefined],
      ['LevelReached', 2],
      ['LevelReached', 3],
    ]);
    expect(sheet).toMatchObject({ level: 3, nextLevelAt: 500, maxHealth: 110 });
  });

  it('gives a repeated command its first answer, and no second effect', async () => {
    const { send, sheet } = await newCharacter();
    const first = await send(gold('grant', 10), 'pay-1');
    await ok(send(gold('spend', 3)));
    server = await server.restart();
    expect((await send(gold('grant', 10), 'pay-1')).text).toBe(first.text);
    expect((await send(gold('grant', 11), 'pay-1')).body.code).toBe('idempotency-key-reused');
    expect((await send({ ...gold('grant', 1), expectedVersion: 1 })).body).toMatchObject({
      status: 409,
      currentVersion: 3,
    });
    expect((await sheet()).currency).toEqual({ gold: 7 });
  });

  it('is never overdrawn by racing spends', async () => {
    const { send, sheet } = await newCharacter(gold('grant', 100));
    expect(await race(20, () => send(gold('spend', 30)))).toEqual([
      ...Array(17).fill('insufficient-funds'),
      'ok',
      'ok',
      'ok',
    ]);
    expect((await sheet()).currency).toEqual({ gold: 10 });
  });

  it('enters a battle as it stands, with what it wears', async () => {
    const { enter, characterId } = await newCharacter(
      item('grant-item', 'fire_sword'),
      item('equip', 'fire_sword'),
      { type: 'grant-experience', amount: 100 },
    );
    const battle = await enter();
    expect(battle.created.state.combatants[0]).toMatchObject({
      name: 'Sigrun',
      characterId,
      level: 2,
      maxHealth: 105,
      equipment: { weapon: 'fire_sword' },
    });
    await eventually(async () =>
      expect((await ok(server.get(`/v1/battles?characterId=${characterId}`))).battles).toMatchObject([
        { battleId: battle.id },
      ]),
    );
  });

  it('gets its experience, and loot once however many race to collect it, each naming the event that earned it', async () => {
    const { enter, sheet, ledger } = await newCharacter();
    const battle = await enter();
    await battle.playToEnd();
    expect(await race(10, () => battle.send({ type: 'collect-loot', actorId: 'ayla' }))).toEqual([
      ...Array(9).fill('battle-ended'),
      'ok',
    ]);

    const [awarded, collected] = await battle.events('type=ExperienceAwarded,LootCollected');
    const paid = {
      experience: 50,
      currency: collected.data.currency,
      items: collected.data.items,
      battleId: null,
    };
    await eventually(async () => expect(await sheet()).toMatchObject(paid));
    const sources = Object.fromEntries((await ledger()).map(({ type, data }) => [type, data.source]));
    expect(sources).toMatchObject({
      ExperienceGained: { battleId: battle.id, version: awarded.version },
      CurrencyGranted: { battleId: battle.id, version: collected.version },
    });

    // A rebuild delivers every reward again. The next battle's shows that it has got past them.
    const { length } = await ledger();
    expect((await skald(['projections', 'rebuild'], server.env)).code).toBe(0);
    await (await enter()).playToEnd();
    await eventually(async () => expect(await sheet()).toMatchObject({ ...paid, experience: 100, level: 2 }));
    expect((await ledger()).slice(length).map(({ type }) => type)).toEqual([
      'CharacterReserved',
      'ExperienceGained',
      'LevelReached',
      'CharacterReleased',
    ]);
  });

  it('is admitted to one of several battles that race for it', async () => {
    const { hunt } = await newCharacter();
    expect(await race(10, () => hunt())).toEqual([...Array(9).fill('character-in-battle'), 'ok']);
  });

  it('is not left reserved by a battle that is refused', async () => {
    const [free, busy] = [await newCharacter(), await newCharacter()];
    await busy.enter();
    const together = tacticsBattle([free, busy].map(({ characterId }) => ({ members: [{ characterId }] })));
    expect((await server.post('/v1/battles', together)).body.code).toBe('character-in-battle');
    expect(await free.ledger()).toHaveLength(1);
  });

  it('cannot carry a potion that it drank into the next battle, or give it away meanwhile', async () => {
    const { enter, send } = await newCharacter(item('grant-item', 'health_potion', 2));
    const battle = await enter();
    await ok(battle.send({ type: 'end-turn', actorId: 'ayla' }));
    await ok(battle.send({ type: 'use-item', actorId: 'ayla', itemId: 'health_potion' }));
    expect((await send(item('remove-item', 'health_potion', 1))).body.code).toBe('character-in-battle');
    await ok(battle.send({ type: 'abort' }));
    // At once, before the process manager has had a chance.
    expect((await enter()).created.state.combatants[0].items).toEqual([
      { itemId: 'health_potion', quantity: 1 },
    ]);
  });

  it('is neither held nor changed by a battle with a chosen seed, which is marked, or by a fork', async () => {
    const { enter, ledger, sheet } = await newCharacter();
    const real = await enter();
    const practice = [await enter({ seed: 'loaded dice' }), await real.fork({ version: 1 })];
    for (const battle of practice) {
      expect(await battle.playToClose()).toMatchObject({ winner: 'heroes' });
      expect((await battle.read()).practice).toBe(true);
    }
    expect((await real.read()).practice).toBe(false);
    await ok(real.send({ type: 'abort' }));
    await eventually(async () => expect((await sheet()).battleId).toBeNull());
    expect((await ledger()).map(({ type }) => type)).toEqual([
      'CharacterCreated',
      'CharacterReserved',
      'CharacterReleased',
    ]);
  });
});
