import { describePostgres } from '@skald/event-store/testing';
import { expectEveryRouteHeldToItsRole } from './support/access';
import { Battle, endTurn, sparring } from './support/battles';
import { API_KEY, outcomeOf, startServers } from './support/cluster';
import { ok } from './support/server';
import type { Server } from './support/server';
import { cleanUp } from './support/skald';

describePostgres('access, with tokens from one server used on another', (createStore) => {
  let issuer: Server;
  let server: Server;
  const newBattle = async (body: object = sparring()) => (await Battle.create(issuer, body)).on(server);

  beforeAll(async () => {
    const store = await createStore();
    [issuer, server] = await startServers(store, store);
  });
  afterAll(cleanUp);

  it('holds every route of the OpenAPI document to its role', async () => {
    await expectEveryRouteHeldToItsRole(
      issuer,
      server,
      await ok(server.get('/openapi.json', { token: null })),
    );
  });

  it.each([
    ['an action', endTurn('ayla'), '403 forbidden'],
    ['auto', { type: 'auto' }, '422 not-your-turn'],
    ['concede', { type: 'concede', teamId: 'red' }, '403 forbidden'],
    ['abort', { type: 'abort' }, '403 forbidden'],
    ['spawn', { type: 'spawn', teamId: 'red', member: { classId: 'warrior' } }, '403 forbidden'],
    ['end', { type: 'end', winner: 'blue' }, '403 forbidden'],
  ])('lets no seat command another team through %s', async (_, command, outcome) => {
    const battle = await newBattle();

    const reply = await battle.send(command, { token: battle.created.seats.blue });

    expect(outcomeOf(reply)).toBe(outcome);
    expect((await battle.read()).version).toBe(battle.created.version);
  });

  it('lets a seat concede for its own team, out of turn', async () => {
    const battle = await newBattle();

    await ok(battle.send({ type: 'concede', teamId: 'blue' }, { token: battle.created.seats.blue }));

    expect((await battle.read()).state).toMatchObject({ status: 'ended', winner: 'red' });
  });

  it("gives nobody another caller's answer for reusing its idempotency key", async () => {
    const battle = await newBattle();
    const { red, blue } = battle.created.seats;
    const send = (token: string) => battle.send(endTurn('ayla'), { token, key: 'shared' });
    const first = await ok(send(red));

    expect(outcomeOf(await send(blue))).toBe('403 forbidden');
    expect(outcomeOf(await send(API_KEY))).toBe('422 not-your-turn');
    expect(outcomeOf(await send(battle.created.spectatorToken))).toBe('403 forbidden');
    expect(await ok(send(red))).toEqual(first);
    const own = await ok(battle.send(endTurn('borin'), { token: blue, key: 'shared' }));
    expect(own.version).toBeGreaterThan(first.version);
  });

  it("gives no seat the tokens of its battle for reusing the operator's key of the create", async () => {
    const battle = await Battle.create(issuer, sparring(), { key: 'match-1' });

    const reply = await server.post('/v1/battles', sparring(), {
      key: 'match-1',
      token: battle.created.seats.red,
    });

    expect(outcomeOf(reply)).toBe('403 forbidden');
  });

  it('refuses a token whose role, team or generation was edited', async () => {
    const battle = await newBattle();
    const { seats, spectatorToken } = battle.created;
    const teamIn = (token: string) => token.split('.')[1];
    const edited = [
      spectatorToken.replace('spectator', `seat.${teamIn(seats.red)}`),
      seats.blue.replace(teamIn(seats.blue), teamIn(seats.red)),
      seats.red.replace('.0.', '.1.'),
    ];

    for (const token of edited) expect(outcomeOf(await battle.get('', { token }))).toBe('401 bad-token');
  });
});
