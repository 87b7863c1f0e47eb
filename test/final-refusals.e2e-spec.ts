import { ConnectionError, SkaldClient } from '@skald/client';
import type { ClientOptions } from '@skald/client';
import { Battle, easyPrey, endTurn, sparring } from './support/battles';
import { API_KEY, newCharacter, outcomeOf } from './support/cluster';
import { ok, Server } from './support/server';
import { cleanUp } from './support/skald';
import { countStored } from './support/store-file';

const SPEND = { type: 'spend-currency', currencyId: 'gold', amount: 100 } as const;

let server: Server;
/** Tries that the client has given up on, and that have not arrived yet. */
let held: (() => Promise<Response>)[];

beforeAll(async () => {
  server = await Server.hosted({ SKALD_API_KEY: API_KEY });
});
afterAll(cleanUp);

/** Its first `count` writes are held up on the way. */
function delayedClient(count: number, options: Partial<ClientOptions> = {}): SkaldClient {
  held = [];
  return new SkaldClient({
    url: server.url,
    token: API_KEY,
    retry: { firstDelayMs: 1 },
    fetch(url, init) {
      if (init.method !== 'POST' || held.length === count) return fetch(url, init);
      held.push(() => fetch(url, { ...init, signal: undefined }));
      return Promise.reject(new Error('no answer'));
    },
    ...options,
  });
}

async function lateOutcomes(): Promise<string[]> {
  return Promise.all(held.map(async (arrive) => ((await (await arrive()).json()) as { code: string }).code));
}

async function poorHero() {
  const path = `/v1/characters/${await newCharacter(server)}`;
  return {
    id: path.split('/')[3],
    path,
    earn: () => ok(server.post(`${path}/commands`, { ...SPEND, type: 'grant-currency', amount: 150 })),
    gold: async () => (await ok(server.get(path))).currency.gold,
  };
}

describe('a refusal that the client reports', () => {
  it('is final for a purchase, and does not use up its key', async () => {
    const hero = await poorHero();
    const character = delayedClient(2).character(hero.id);
    const buy = () => character.send(SPEND, { idempotencyKey: 'sword' });

    await expect(buy()).rejects.toMatchObject({ status: 422, mayHaveTakenEffect: false });
    await hero.earn();

    expect(await lateOutcomes()).toEqual(['epoch-closed', 'epoch-closed']);
    expect(await hero.gold()).toBe(150);
    await buy();
    await buy();
    expect(await hero.gold()).toBe(50);
  });

  it('is final for the tries of an earlier call with the same key', async () => {
    const hero = await poorHero();
    const character = delayedClient(1, { retry: { attempts: 1 } }).character(hero.id);
    const buy = () => character.send(SPEND, { idempotencyKey: 'sword' });

    await expect(buy()).rejects.toThrow(ConnectionError);
    await expect(buy()).rejects.toMatchObject({ status: 422 });
    await hero.earn();

    expect([await lateOutcomes(), await hero.gold()]).toEqual([['epoch-closed'], 150]);
  });

  it('is final for a battle command', async () => {
    const battle = await Battle.create(server, sparring());
    const sending = delayedClient(1).battle(battle.created).send({ type: 'end-turn', actorId: 'borin' });

    await expect(sending).rejects.toMatchObject({ code: 'not-your-turn' });
    const { version } = await ok(battle.send(endTurn('ayla')));

    expect([await lateOutcomes(), (await battle.read()).version]).toEqual([['epoch-closed'], version]);
  });

  it('is final for a new battle, and leaves its character free', async () => {
    const hero = await poorHero();
    const body = easyPrey({ characterId: hero.id });
    const first = await Battle.create(server, body);

    await expect(delayedClient(1).createBattle(body as never)).rejects.toMatchObject({
      code: 'character-in-battle',
    });
    await ok(first.send({ type: 'abort' }));

    expect(await lateOutcomes()).toEqual(['epoch-closed']);
    expect((await ok(server.get(hero.path))).battleId).toBeNull();
  });

  it.each([
    [
      'a fork',
      (client: SkaldClient, battleId: string, version: number) => client.battle(battleId).fork({ version }),
    ],
    [
      'a simulation',
      (client: SkaldClient, battleId: string, version: number) =>
        client.simulate({ battleId, version, runs: 1 }),
    ],
  ])('is final for %s of a version that is yet to come', async (_, ask) => {
    const battle = await Battle.create(server, sparring());

    await expect(ask(delayedClient(1), battle.id, battle.created.version + 1)).rejects.toMatchObject({
      status: 404,
    });
    await ok(battle.send(endTurn('ayla')));

    expect(await lateOutcomes()).toEqual(['epoch-closed']);
  });

  it('says so when it cannot be final', async () => {
    const battle = await Battle.create(server, sparring());
    await ok(server.post(`${battle.path}/tokens`, { teamId: 'red' }));
    const send = (lost: number) =>
      delayedClient(lost, { token: battle.created.seats.red }).battle(battle.created).send({ type: 'auto' });

    await expect(send(0)).rejects.toMatchObject({ code: 'token-revoked', mayHaveTakenEffect: false });
    await expect(send(1)).rejects.toMatchObject({ code: 'token-revoked', mayHaveTakenEffect: true });
  });

  it('stores nothing when no try was lost', async () => {
    const hero = await poorHero();
    const stored = countStored(server);
    await expect(delayedClient(0).character(hero.id).send(SPEND)).rejects.toMatchObject({ status: 422 });
    expect(countStored(server)).toBe(stored);
  });
});

it('lets any client do the same with a header, for each target by itself', async () => {
  const [hero, other] = [await poorHero(), await poorHero()];
  const buy = (epoch: string, { path } = hero) =>
    server.post(`${path}/commands`, SPEND, { key: 'shield', headers: { 'idempotency-epoch': epoch } });

  expect((await buy('0; retry')).status).toBe(422);
  expect((await buy('0; retry')).body).toMatchObject({ code: 'epoch-closed', currentEpoch: 1 });
  expect((await buy('7; retry')).body.detail).toBe('Idempotency-Epoch must be 1 for this key');
  expect(outcomeOf(await buy('first'))).toBe('400 invalid-request');
  await Promise.all([hero.earn(), other.earn()]);

  expect([await buy('0'), await buy('1'), await buy('0', other)].map(outcomeOf)).toEqual([
    '409 epoch-closed',
    '200',
    '200',
  ]);
});
