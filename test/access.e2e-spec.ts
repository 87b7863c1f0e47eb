import { describePostgres } from '@skald/event-store/testing';
import { attack, Battle, endTurn, sparring } from './support/battles';
import { API_KEY, newCharacter, outcomeOf, startServers } from './support/cluster';
import { ok } from './support/server';
import type { Reply, Server } from './support/server';
import { cleanUp } from './support/skald';

type Role = 'anyone' | 'spectator' | 'seat' | 'operator';

/** The least role of each route. It is written out here, so that the server is not its own judge. */
const ACCESS: Record<string, Role> = {
  'GET /health/live': 'anyone',
  'GET /health/ready': 'anyone',
  'GET /v1/keys': 'anyone',
  'GET /v1/battles/{id}': 'spectator',
  'GET /v1/battles/{id}/actions': 'spectator',
  'GET /v1/battles/{id}/combatants/{combatantId}': 'spectator',
  'GET /v1/battles/{id}/events': 'spectator',
  'GET /v1/battles/{id}/export': 'spectator',
  'GET /v1/battles/{id}/log': 'spectator',
  'GET /v1/battles/{id}/receipt': 'spectator',
  'GET /v1/battles/{id}/stats': 'spectator',
  'GET /v1/battles/{id}/stream': 'spectator',
  'GET /v1/battles/{id}/verification': 'spectator',
  'GET /v1/battles/{id}/zones': 'spectator',
  'GET /v1/content/{ruleset}/{kind}': 'spectator',
  'GET /v1/content/{ruleset}/{kind}/{id}': 'spectator',
  'POST /v1/battles/{id}/commands': 'seat',
  'POST /v1/odds': 'seat',
  'GET /metrics': 'operator',
  'GET /v1/battles': 'operator',
  'POST /v1/battles': 'operator',
  'POST /v1/battles/{id}/forks': 'operator',
  'POST /v1/battles/{id}/tokens': 'operator',
  'GET /v1/events': 'operator',
  'POST /v1/characters': 'operator',
  'GET /v1/characters/{id}': 'operator',
  'GET /v1/characters/{id}/events': 'operator',
  'POST /v1/characters/{id}/commands': 'operator',
  'POST /v1/content/{ruleset}': 'operator',
  'GET /v1/scenarios': 'operator',
  'POST /v1/armies/import': 'operator',
  'POST /v1/simulations': 'operator',
  'GET /v1/simulations/{id}': 'operator',
  'DELETE /v1/simulations/{id}': 'operator',
};

const ARMY = '++ Patrol [GF 100pts] ++\n\nScouts [5] Q4+ D5+ | 100pts | Scout\n5x Rifle (24", A1)\n';

function expectedOutcomes(least: Role): Record<string, string> {
  const unless = (roles: Role[], refusal: string) =>
    ['anyone', ...roles].includes(least) ? 'allowed' : refusal;
  return {
    'no token': unless([], '401 token-required'),
    'a forged token': unless([], '401 bad-token'),
    'a revoked token': unless([], '401 token-revoked'),
    "another battle's spectator": unless([], '403 forbidden'),
    "another battle's seat": unless([], '403 forbidden'),
    'a seat, in the query': unless([], '401 bad-token'),
    'the operator, in the query': unless([], '401 bad-token'),
    'a spectator': unless(['spectator'], '403 forbidden'),
    'a spectator, in the query': unless(['spectator'], '403 forbidden'),
    'a seat': unless(['spectator', 'seat'], '403 forbidden'),
    'the operator': 'allowed',
  };
}

describePostgres('access, with tokens from one server used on another', (createStore) => {
  let issuer: Server;
  let server: Server;
  let other: Battle;
  let files: object;
  let ids: Record<string, string>;
  const newBattle = async (body: object = sparring()) => (await Battle.create(issuer, body)).on(server);

  beforeAll(async () => {
    const store = await createStore();
    [issuer, server] = await startServers(store, store);
    const orc = await ok(issuer.get('/v1/content/tactics/monsters/orc'));
    files = { 'monsters.json': { monsters: [{ ...orc, baseHealth: 51 }] } };
    const { contentHash } = await ok(issuer.post('/v1/content/tactics', { files }));
    other = await newBattle({ ...sparring(), contentHash });
    const { simulationId } = await ok(issuer.post('/v1/simulations', { scenario: 'goblin-raid', runs: 1 }));
    ids = { characters: await newCharacter(issuer), simulations: simulationId, content: 'orc' };
  });
  afterAll(cleanUp);

  /** Sends the route a request that would succeed, as each kind of caller. */
  async function outcomesOf(route: string): Promise<Record<string, string>> {
    const battle = await newBattle();
    const { seats, spectatorToken } = battle.created;
    await ok(issuer.post(`${battle.path}/tokens`, { teamId: 'blue' }));
    const [method, template] = route.split(' ');
    const values: Record<string, string> = {
      id: ids[template.split('/')[2]] ?? battle.id,
      combatantId: 'ayla',
      ruleset: 'tactics',
      kind: 'monsters',
    };
    const path = template.replace(/\{(\w+)\}/g, (_, name) => values[name]);
    const bodies: Record<string, unknown> = {
      'POST /v1/battles': sparring(),
      'POST /v1/battles/{id}/commands': { type: 'auto' },
      'POST /v1/battles/{id}/forks': { version: battle.created.version },
      'POST /v1/battles/{id}/tokens': {},
      'POST /v1/characters': { name: 'Borin', classId: 'warrior' },
      'POST /v1/characters/{id}/commands': { type: 'grant-experience', amount: 1 },
      'POST /v1/content/{ruleset}': { files },
      'POST /v1/odds': { ruleset: 'tactics', battleId: battle.id, command: attack('ayla', 'borin') },
      'POST /v1/simulations': { scenario: 'goblin-raid', runs: 1 },
      'POST /v1/armies/import': ARMY,
    };
    const body = bodies[route];
    const headers = typeof body === 'string' ? { 'content-type': 'text/plain' } : undefined;
    const { contentHash } = (await battle.events())[0].data;
    const callers: Record<string, { token?: string; query?: string }> = {
      'no token': {},
      'a forged token': { token: other.created.seats.red.replace(other.id, battle.id) },
      'a revoked token': { token: seats.blue },
      "another battle's spectator": { token: other.created.spectatorToken },
      "another battle's seat": { token: other.created.seats.red },
      'a seat, in the query': { query: seats.red },
      'the operator, in the query': { query: API_KEY },
      'a spectator': { token: spectatorToken },
      'a spectator, in the query': { query: spectatorToken },
      'a seat': { token: seats.red },
      'the operator': { token: API_KEY },
    };

    const outcomes: Record<string, string> = {};
    for (const [caller, { token = null, query }] of Object.entries(callers)) {
      const search = new URLSearchParams({
        ...(route.startsWith('GET /v1/content') && { contentHash }),
        ...(query && { token: query }),
      });
      const response = await server.open(method, `${path}?${search}`, body, { token, headers });
      const isAllowed = response.statusCode! < 300;
      const problem = isAllowed ? undefined : JSON.parse((await response.toArray()).join(''));
      outcomes[caller] = isAllowed ? 'allowed' : `${response.statusCode} ${problem.code}`;
      response.destroy();
    }
    return outcomes;
  }

  it('holds every route of the OpenAPI document to its role', async () => {
    const { paths } = await ok(server.get('/openapi.json', { token: null }));
    const routes = Object.entries<Reply['body']>(paths).flatMap(([path, item]) =>
      Object.entries<Reply['body']>(item).map(([method, operation]) => ({
        route: `${method.toUpperCase()} ${path}`,
        documented: operation['x-least-role'] ?? 'operator',
      })),
    );
    expect(routes.map(({ route }) => route).sort()).toEqual(Object.keys(ACCESS).sort());

    for (const { route, documented } of routes) {
      const least = ACCESS[route];
      expect({ route, documented, ...(await outcomesOf(route)) }).toEqual({
        route,
        documented: least,
        ...expectedOutcomes(least),
      });
    }
  });

  it.each([
    ['an action', endTurn('ayla'), '403 forbidden'],
    ['auto', { type: 'auto' }, '422 not-your-turn'],
    ['concede', { type: 'concede', teamId: 'red' }, '403 forbidden'],
    ['abort', { type: 'abort' }, '403 forbidden'],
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
