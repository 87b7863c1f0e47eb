import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { attack, Battle, easyPrey, endTurn, sparring, tacticsBattle } from './support/battles';
import { Server } from './support/server';
import type { Reply } from './support/server';
import { cleanUp } from './support/skald';
import { countStored } from './support/store-file';

let server: Server;
let battle: Battle;
let stored: number;

beforeAll(async () => {
  // A small heap, so that input which made the server allocate without bound would end it.
  server = await Server.start({}, ['--max-old-space-size=256']);
  battle = await Battle.create(server, sparring());
  stored = countStored(server);
});
afterAll(cleanUp);

const NO_BATTLE = '/v1/battles/00000000-0000-4000-8000-000000000000';
const create = (body: unknown, sending?: object) => () => server.post('/v1/battles', body, sending);
const command = (body: unknown, sending?: object) => () => battle.send(body, sending);
const read = (route: string) => () => battle.get(route);
const get = (path: string) => () => server.get(path);
const withSetup = (changes: object) =>
  create({ ruleset: 'tactics', setup: { ...sparring().setup, ...changes } });
const horde = (count: number) => ({ members: Array(count).fill({ monsterId: 'goblin' }) });
const manyFields = Object.fromEntries(Array.from({ length: 200_000 }, (_, i) => [`f${i}`, 0]));

describe('a bad request', () => {
  it.each<[string, () => Promise<Reply>, number, string, string]>([
    ['malformed JSON', command('{"type": '), 400, 'malformed-json', 'not JSON'],
    [
      'bytes that are not UTF-8',
      command(Buffer.from('{"type":"\xff"}', 'latin1')),
      400,
      'malformed-json',
      'not UTF-8',
    ],
    [
      'malformed JSON, from a caller who is not admitted',
      command('{', { token: 'wrong' }),
      401,
      'bad-token',
      'token',
    ],
    [
      'empty plain text',
      command('', { headers: { 'content-type': 'text/plain' } }),
      415,
      'unsupported-media-type',
      'application/json',
    ],
    ['no body', command(undefined), 400, 'invalid-request', 'type is required'],
    ['a list for a body', command([]), 400, 'invalid-request', 'must be a JSON object'],
    ['null for a body', create('null'), 400, 'invalid-request', 'must be a JSON object'],
    [
      'a form',
      command('type=auto', { headers: { 'content-type': 'application/x-www-form-urlencoded' } }),
      415,
      'unsupported-media-type',
      'application/json',
    ],
    [
      'plain text',
      command('{}', { headers: { 'content-type': 'text/plain' } }),
      415,
      'unsupported-media-type',
      'application/json',
    ],
    [
      'a command over 16 KiB',
      command({ type: 'auto', pad: 'x'.repeat(16_384) }),
      413,
      'body-too-large',
      '16384 bytes',
    ],
    [
      'nesting over 32 deep',
      create(`{"setup":${'['.repeat(1e6)}${']'.repeat(1e6)}}`),
      400,
      'invalid-request',
      'more than 32 deep',
    ],
    [
      'a NUL',
      create(easyPrey({ classId: 'mage', name: 'a\0' })),
      400,
      'invalid-request',
      'members[0].name holds a NUL',
    ],
    ['a lone surrogate', create('{"metadata":{"a":"\\ud800"}}'), 400, 'invalid-request', 'metadata.a holds'],
    [
      'a number too large',
      command('{"type":"auto","expectedVersion":1e999}'),
      400,
      'invalid-request',
      'too large a number',
    ],
    ['a __proto__ field', command('{"type":"auto","__proto__":{}}'), 400, 'invalid-request', '"__proto__"'],
    [
      'a constructor field',
      create({ scenario: 'goblin-raid', constructor: 1 }),
      400,
      'invalid-request',
      'constructor is not a known field',
    ],
    [
      'a mistyped field',
      create({ senario: 'goblin-raid' }),
      400,
      'invalid-request',
      'did you mean "scenario"',
    ],
    ['200,000 unknown fields', create(manyFields), 400, 'invalid-request', 'and 199997 more'],
    [
      'a million bad members',
      withSetup({ teams: [{ members: Array(1e6).fill(0) }] }),
      400,
      'invalid-request',
      'at most 250000 JSON values',
    ],
    [
      '200,000 bad units',
      create({ ruleset: 'wargame', setup: { teams: [{ army: { units: Array(200_000).fill({}) } }] } }),
      400,
      'invalid-request',
      'setup.teams',
    ],
    [
      'a million values in a content file that is sent as text',
      () =>
        server.post('/v1/content/tactics', {
          files: { 'monsters.json': `{"monsters":[${'{},'.repeat(1e6)}]}` },
        }),
      400,
      'invalid-request',
      'the files must hold at most',
    ],
    [
      'a very long field name',
      create({ ['k'.repeat(1e6)]: 1 }),
      400,
      'invalid-request',
      'k… is not a known field',
    ],
    [
      "a command's unknown field",
      command({ ...endTurn('ayla'), hurry: true }),
      400,
      'invalid-request',
      'hurry is not a known field',
    ],
    ['an unknown command', command({ type: 'atack' }), 400, 'invalid-request', 'did you mean "attack"'],
    [
      'a wrong type',
      command({ type: 'move', actorId: 'ayla', to: { x: '1', y: 2 } }),
      400,
      'invalid-request',
      'to.x must be a number, not "1"',
    ],
    [
      'a version in quotes',
      command({ type: 'auto', expectedVersion: '5' }),
      400,
      'invalid-request',
      'expectedVersion must be a whole number',
    ],
    [
      'null for an option',
      command({ type: 'auto', entropy: null }),
      400,
      'invalid-request',
      'entropy must be',
    ],
    [
      'entropy that is too long',
      command({ type: 'auto', entropy: 'x'.repeat(129) }),
      400,
      'invalid-request',
      '128 printable ASCII',
    ],
    [
      'a key that is too long',
      command({ type: 'auto' }, { key: 'x'.repeat(129) }),
      400,
      'invalid-request',
      'Idempotency-Key must be',
    ],
    ['neither scenario nor set-up', create({}), 400, 'invalid-request', 'ruleset is required'],
    [
      'both scenario and set-up',
      create({ ...sparring(), scenario: 'goblin-raid' }),
      400,
      'invalid-request',
      'cannot be given with a scenario',
    ],
    [
      'an unknown ruleset',
      create({ ruleset: 'chess', setup: {} }),
      400,
      'invalid-request',
      'must be one of tactics',
    ],
    [
      'metadata that is not text',
      create({ ...sparring(), metadata: { id: 7 } }),
      400,
      'invalid-request',
      'metadata must be',
    ],
    [
      'a timeout of zero',
      create({ ...sparring(), turnTimeoutSeconds: 0 }),
      400,
      'invalid-request',
      'turnTimeoutSeconds must be',
    ],
    [
      'a grid over 128',
      withSetup({ grid: { width: 129, height: 5 } }),
      400,
      'invalid-request',
      'setup.grid.width must be at most 128',
    ],
    [
      'over 200 combatants',
      create(tacticsBattle([horde(101), horde(100)])),
      400,
      'invalid-request',
      'at most 200',
    ],
    ['over 1,000 rounds', withSetup({ maxRounds: 1001 }), 400, 'invalid-request', 'at most 1000'],
    [
      'a team called __proto__',
      withSetup({ teams: [{ ...horde(1), id: '__proto__' }, horde(1)] }),
      400,
      'invalid-request',
      'teams[0].id must not be',
    ],
    ['one team', create(tacticsBattle([horde(1)])), 400, 'invalid-request', 'teams must have at least 2'],
    ['a page over 1,000', read('/events?limit=1001'), 400, 'invalid-request', 'from 1 to 1000'],
    ['a mistyped filter', read('/events?rond=1'), 400, 'invalid-request', 'did you mean "round"'],
    [
      'a filter that the route does not have',
      read('/stats?version=1'),
      400,
      'invalid-request',
      'version is not a known field',
    ],
    ['a filter given twice', read('/events?after=1&after=2'), 400, 'invalid-request', 'after must be'],
    ['x without y', read('/zones?x=1'), 400, 'invalid-request', 'y is required with x'],
    ['a made-up cursor', get("/v1/battles?cursor=1'--"), 400, 'invalid-request', 'cursor must be'],
    [
      'a time with no zone',
      get('/v1/battles?from=2030-01-31T10:00'),
      400,
      'invalid-request',
      'with its zone',
    ],
    ['a day that does not exist', get('/v1/events?to=2030-02-30'), 400, 'invalid-request', 'ISO 8601'],
    [
      'a NUL in a filter',
      get('/v1/battles?metadata.a=%00'),
      400,
      'invalid-request',
      'metadata.a must be text',
    ],
    ['a broken URL', get('/v1/battles/%zz'), 400, 'malformed-request', 'not a valid url'],
    ['an unknown route', get('/v1/fights'), 404, 'route-not-found', 'GET /v1/fights'],
    [
      'an unknown battle',
      () => server.post(`${NO_BATTLE}/commands`, { type: 'auto' }),
      404,
      'battle-not-found',
      'no battle',
    ],
    [
      "an unknown battle's verification",
      get(`${NO_BATTLE}/verification`),
      404,
      'battle-not-found',
      'no battle',
    ],
    ['an id that is no UUID', get('/v1/battles/%00$all/stream'), 404, 'battle-not-found', 'no battle'],
    [
      'an unknown scenario',
      create({ scenario: 'goblin-rade' }),
      404,
      'scenario-not-found',
      'did you mean "goblin-raid"',
    ],
    [
      'unknown content',
      create({ ...sparring(), contentHash: 'a'.repeat(64) }),
      404,
      'content-not-found',
      'no content',
    ],
    ['a version to come', read('?version=999'), 404, 'version-not-found', 'the battle is at version'],
    ['examining nobody', read('/combatants/toString'), 404, 'combatant-not-found', '"toString"'],
    [
      'an unknown class',
      create(easyPrey({ classId: 'warior' })),
      422,
      'unknown-class',
      'did you mean "warrior"',
    ],
    [
      'an unknown character',
      create(easyPrey({ characterId: 'nobody' })),
      422,
      'unknown-character',
      '"nobody"',
    ],
    ['an unknown target', command(attack('ayla', 'boris')), 422, 'unknown-combatant', 'did you mean "borin"'],
    [
      'an unknown ability',
      command({ type: 'use-ability', actorId: 'ayla', abilityId: 'constructor' }),
      422,
      'unknown-ability',
      'constructor',
    ],
    ["another's turn", command(endTurn('borin')), 422, 'not-your-turn', 'turn'],
    [
      'a move too far',
      command({ type: 'move', actorId: 'ayla', to: { x: 11, y: 11 } }),
      422,
      'not-enough-movement',
      '(11, 11)',
    ],
  ])('with %s is refused with the cause, and stores nothing', async (_, send, status, code, cause) => {
    const { body, headers, ...reply } = await send();
    expect({ ...body, actual: reply.status }).toMatchObject({
      actual: status,
      status,
      code,
      detail: expect.stringContaining(cause),
    });
    expect(headers['content-type']).toMatch(/^application\/problem\+json/);
    expect(countStored(server)).toBe(stored);
  });

  it('has each of its faults listed by path', async () => {
    const { body } = await battle.send({ type: 'move', to: { x: 1.5 } });
    expect(body.errors.map(({ path }) => path)).toEqual(['actorId', 'to.x', 'to.y']);
  });

  it.each([
    [
      `POST /v1/battles HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: ${4 * 2 ** 20 + 1}\r\n\r\n`,
      413,
    ],
    [`GET / HTTP/1.1\r\nHost: localhost\r\nX: ${'x'.repeat(20_000)}\r\n\r\n`, 431],
    ['HELLO\r\n\r\n', 400],
  ])('that is refused before its body is read (%#) is a problem too', async (request, status) => {
    const socket = connect(Number(new URL(server.url).port), '127.0.0.1');
    socket.write(request);
    expect(await text(socket)).toMatch(
      new RegExp(`^HTTP/1.1 ${status} .*application/problem\\+json.*"status":${status}`, 's'),
    );
  });
});
