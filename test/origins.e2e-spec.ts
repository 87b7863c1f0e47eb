import { Battle, endTurn, sparring } from './support/battles';
import { API_KEY, outcomeOf } from './support/cluster';
import { Server } from './support/server';
import { cleanUp, skaldProcess } from './support/skald';

const GAME = 'https://game.example';
const ELSEWHERE = 'https://elsewhere.example';

let keyless: Server;
let keyed: Server;
beforeAll(async () => {
  [keyless, keyed] = await Promise.all([
    Server.hosted({ SKALD_ORIGINS: GAME }),
    Server.hosted({ SKALD_ORIGINS: `http://localhost:5173, ${GAME}`, SKALD_API_KEY: API_KEY }),
  ]);
});
afterAll(cleanUp);

describe('a server without a key', () => {
  const list = async (headers: Record<string, string>) =>
    outcomeOf(await keyless.get('/v1/battles', { headers }));

  it('refuses to start off loopback', async () => {
    const { code, stdout, stderr } = await skaldProcess(['serve', '--host', '0.0.0.0', '--port', '0']);

    expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
    expect(stderr).toMatch(/Without SKALD_API_KEY .* loopback only/);
  });

  it.each(['elsewhere.example', 'localhost.elsewhere.example:3000', '127.0.0.1.elsewhere.example'])(
    'refuses the Host %s',
    async (host) => expect(await list({ host })).toBe('403 foreign-host'),
  );

  it.each(['localhost:3000', '127.0.0.1', '[::1]:3000'])('answers the Host %s', async (host) =>
    expect(await list({ host })).toBe('200'),
  );

  it.each([ELSEWHERE, 'null', 'http://localhost:1', `${GAME}.elsewhere.example`])(
    'refuses the Origin %s',
    async (origin) => expect(await list({ origin })).toBe('403 foreign-origin'),
  );

  it('answers its own Origin, and one that is allowed', async () => {
    expect([await list({ origin: keyless.url }), await list({ origin: GAME })]).toEqual(['200', '200']);
  });

  it('still holds a token to its scope, and takes no bad one for the operator', async () => {
    const battle = await Battle.create(keyless, sparring());
    const token = battle.created.seats.blue;

    expect(outcomeOf(await battle.send(endTurn('ayla'), { token }))).toBe('403 forbidden');
    expect(outcomeOf(await keyless.get('/v1/battles', { token }))).toBe('403 forbidden');
    expect(outcomeOf(await keyless.get('/v1/battles', { token: 'undefined' }))).toBe('401 bad-token');
  });
});

describe('a server with a key', () => {
  const preflight = (origin: string) =>
    keyed.send('OPTIONS', '/v1/battles', undefined, {
      token: null,
      headers: {
        origin,
        'access-control-request-method': 'POST',
        'access-control-request-headers': 'authorization,content-type,idempotency-key',
      },
    });

  it('answers to any Host', async () => {
    expect(outcomeOf(await keyed.get('/v1/battles', { headers: { host: 'api.game.example' } }))).toBe('200');
  });

  it("passes an allowed origin's preflight, which has no token", async () => {
    expect(await preflight(GAME)).toMatchObject({
      status: 204,
      headers: {
        'access-control-allow-origin': GAME,
        'access-control-allow-methods': expect.stringContaining('POST'),
        'access-control-allow-headers': 'authorization,content-type,idempotency-key',
      },
    });
  });

  it('lets an allowed origin read replies, problems and streams', async () => {
    const battle = await Battle.create(keyed, sparring());
    const headers = { origin: GAME };
    const stream = await keyed.follow(`${battle.path}/stream`, { headers });
    stream.close();

    for (const reply of [
      await battle.get('', { headers }),
      await battle.get('', { headers, token: null }),
      stream.response,
    ]) {
      expect(reply.headers).toMatchObject({
        'access-control-allow-origin': GAME,
        'access-control-expose-headers': expect.stringContaining('Retry-After'),
      });
    }
  });

  it('lets no other origin read anything', async () => {
    const replies = [
      await preflight(ELSEWHERE),
      await keyed.get('/v1/keys', { headers: { origin: ELSEWHERE } }),
    ];

    for (const { headers } of replies) expect(headers).not.toHaveProperty('access-control-allow-origin');
  });
});
