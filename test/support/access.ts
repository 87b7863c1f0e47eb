import { attack, Battle, sparring } from './battles';
import { API_KEY, newCharacter, outcomeOf } from './cluster';
import { Receiver } from './receiver';
import { ok } from './server';
import type { Reply, Server } from './server';
import { outcomeOfFrame, RawSocket } from './socket';

type Role = 'anyone' | 'spectator' | 'seat' | 'operator';

/** The least role of each route. It is written out here, so that the server is not its own judge. */
const ACCESS: Record<string, Role> = {
  'GET /health/live': 'anyone',
  'GET /health/ready': 'anyone',
  'GET /v1/keys': 'anyone',
  'GET /v1/rulesets': 'anyone',
  'GET /v1/socket': 'anyone',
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
  'GET /v1/battles/{id}/evidence': 'operator',
  'POST /v1/battles/{id}/forks': 'operator',
  'POST /v1/battles/{id}/tokens': 'operator',
  'POST /v1/battles/{id}/reruns': 'operator',
  'DELETE /v1/battles/{id}': 'operator',
  'GET /v1/events': 'operator',
  'GET /v1/events/stream': 'operator',
  'POST /v1/webhooks': 'operator',
  'GET /v1/webhooks': 'operator',
  'GET /v1/webhooks/{id}': 'operator',
  'DELETE /v1/webhooks/{id}': 'operator',
  'GET /v1/reports/dice': 'operator',
  'GET /v1/reports/balance': 'operator',
  'GET /v1/characters': 'operator',
  'DELETE /v1/characters/{id}': 'operator',
  'GET /v1/content/{ruleset}/current': 'operator',
  'PUT /v1/content/{ruleset}/current': 'operator',
  'POST /v1/characters': 'operator',
  'GET /v1/characters/{id}': 'operator',
  'GET /v1/characters/{id}/events': 'operator',
  'POST /v1/characters/{id}/commands': 'operator',
  'POST /v1/content/{ruleset}': 'operator',
  'GET /v1/scenarios': 'operator',
  'POST /v1/armies/import': 'operator',
  'POST /v1/matchups': 'operator',
  'POST /v1/simulations': 'operator',
  'GET /v1/simulations': 'operator',
  'GET /v1/simulations/{id}': 'operator',
  'GET /v1/simulations/{id}/setup': 'operator',
  'DELETE /v1/simulations/{id}': 'operator',
};

/** The least role of each frame that a socket takes once it has a token. */
const FRAMES: Record<string, Role> = { follow: 'spectator', command: 'seat' };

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

/** Sends every route of an OpenAPI document to `server` as each kind of caller, with tokens that `issuer` gave. */
export async function expectEveryRouteHeldToItsRole(
  issuer: Server,
  server: Server,
  { paths }: Reply['body'],
): Promise<void> {
  const newBattle = async (body: object = sparring()) => (await Battle.create(issuer, body)).on(server);
  const orc = await ok(issuer.get('/v1/content/tactics/monsters/orc'));
  const files = { 'monsters.json': { monsters: [{ ...orc, baseHealth: 51 }] } };
  const { contentHash } = await ok(issuer.post('/v1/content/tactics', { files }));
  const other = await newBattle({ ...sparring(), contentHash });
  const { simulationId } = await ok(issuer.post('/v1/simulations', { scenario: 'goblin-raid', runs: 1 }));
  const receiver = await Receiver.start();
  // No event has this type, so nothing is delivered once the receiver has gone.
  const webhook = { url: receiver.url, types: ['NothingHappened'] };
  const newIds: Record<string, () => Promise<string>> = {
    characters: () => newCharacter(issuer),
    simulations: async () => simulationId,
    webhooks: async () => (await ok(issuer.post('/v1/webhooks', webhook))).webhookId,
    content: async () => 'orc',
  };

  /** Sends the route a request that would succeed, as each kind of caller. */
  async function outcomesOf(route: string): Promise<Record<string, string>> {
    const battle = await newBattle();
    const { seats, spectatorToken } = battle.created;
    await ok(issuer.post(`${battle.path}/tokens`, { teamId: 'blue' }));
    const [method, template] = route.split(' ');
    if (['DELETE /v1/battles/{id}', 'POST /v1/battles/{id}/reruns'].includes(route)) {
      await ok(battle.send({ type: 'abort' }));
    }
    const { contentHash } = (await battle.events())[0].data;
    const values: Record<string, string> = {
      id: (await newIds[template.split('/')[2]]?.()) ?? battle.id,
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
      'PUT /v1/content/{ruleset}/current': { contentHash },
      'POST /v1/battles/{id}/reruns': { contentHash },
      'POST /v1/webhooks': webhook,
      'POST /v1/odds': { ruleset: 'tactics', battleId: battle.id, command: attack('ayla', 'borin') },
      'POST /v1/simulations': { scenario: 'goblin-raid', runs: 1 },
      'POST /v1/armies/import': ARMY,
      'POST /v1/matchups': { attackers: ARMY, defenders: ARMY },
    };
    const body = bodies[route];
    const headers = typeof body === 'string' ? { 'content-type': 'text/plain' } : undefined;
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
        ...(route.includes('{kind}') && { contentHash }),
        ...(query && { token: query }),
      });
      if (template === '/v1/socket' || method === 'FRAME') {
        const socket = await RawSocket.connect(server, {}, `?${search}`);
        socket.send({ type: 'authenticate', token: token ?? undefined });
        const frame = {
          type: template,
          battleId: battle.id,
          ...(template === 'command' && { command: { type: 'auto' } }),
        };
        const reply = method === 'FRAME' && (await socket.request(frame));
        outcomes[caller] = reply.problem ? outcomeOfFrame(reply) : 'allowed';
        await socket.close();
        continue;
      }
      const response = await server.open(method, `${path}?${search}`, body, { token, headers });
      const isAllowed = response.statusCode! < 300;
      const problem = isAllowed ? undefined : JSON.parse((await response.toArray()).join(''));
      outcomes[caller] = isAllowed ? 'allowed' : `${response.statusCode} ${problem.code}`;
      response.destroy();
    }
    return outcomes;
  }

  const routes = Object.entries<Reply['body']>(paths).flatMap(([path, item]) =>
    Object.entries<Reply['body']>(item).map(([method, operation]) => ({
      route: `${method.toUpperCase()} ${path.slice(server.prefix.length)}`,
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
  for (const [type, least] of Object.entries(FRAMES)) {
    expect({ type, ...(await outcomesOf(`FRAME ${type}`)) }).toEqual({ type, ...expectedOutcomes(least) });
  }
  receiver.close();
  await expectRulebooksHeldToTheirBattles(newBattle, server);
}

/** Naming a rulebook opens no more content to a battle's token than naming its hash does. */
async function expectRulebooksHeldToTheirBattles(
  newBattle: (body: object) => Promise<Battle>,
  server: Server,
): Promise<void> {
  const outcomes: string[] = [];
  for (const rulebook of ['opr-3.5', undefined]) {
    const { spectatorToken: token } = (await newBattle({ scenario: 'ford-patrol', rulebook })).created;
    for (const path of ['rules', 'rules/fast']) {
      outcomes.push(outcomeOf(await server.get(`/v1/content/wargame/${path}?rulebook=opr-3.5`, { token })));
    }
  }
  expect(outcomes).toEqual(['200', '200', '403 forbidden', '403 forbidden']);
}
