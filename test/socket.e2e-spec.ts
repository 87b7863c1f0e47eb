import { describeEachStore, eventually } from '@skald/event-store/testing';
import { attack, Battle, easyPrey, endTurn, sparring } from './support/battles';
import { API_KEY, metric, outcomeOf, settingsFor, times } from './support/cluster';
import { ok, Server } from './support/server';
import { cleanUp } from './support/skald';
import { outcomeOfFrame, RawSocket } from './support/socket';

afterAll(cleanUp);

const turnOf = (index: number) => endTurn(index % 2 === 0 ? 'ayla' : 'borin');

describeEachStore('the socket, with two servers', (createStore) => {
  let server: Server;
  let other: Server;
  beforeAll(async () => {
    const settings = settingsFor(await createStore());
    server = await Server.hosted(settings);
    other = await Server.hosted(settings);
  });
  afterAll(() => Promise.all([server.stop(), other.stop()]));

  it('plays a key once, and gives it the same answer over HTTP and on any server', async () => {
    const battle = await Battle.create(server, sparring());
    const token = battle.created.seats.red;
    const sockets = await Promise.all([server, other].map((one) => RawSocket.open(one, token)));
    const blow = { ...attack('ayla', 'borin'), entropy: 'mine' };

    const replies = await times(20, (i) =>
      sockets[i % 2].command(battle.id, blow, { key: 'blow', epoch: 0 }),
    );

    const overHttp = await ok(battle.on(other).send(blow, { token, key: 'blow' }));
    expect(replies.map(({ answer }) => answer)).toEqual(Array(20).fill(overHttp));
    expect((await battle.events()).slice(battle.created.version)).toEqual(overHttp.events);
    expect(overHttp.events[0].command).toMatchObject({ sender: 'team', teamId: 'red', entropy: 'mine' });
    const reused = await sockets[0].command(battle.id, endTurn('ayla'), { key: 'blow' });
    expect(outcomeOfFrame(reused)).toBe('422 idempotency-key-reused');
  });

  it('lets one of 50 racing commands win at an expected version', async () => {
    const battle = await Battle.create(server, sparring());
    const sockets = await Promise.all([server, other].map((one) => RawSocket.open(one)));
    const command = { type: 'auto', expectedVersion: battle.created.version };

    const replies = await times(50, (i) => sockets[i % 2].command(battle.id, command));

    expect(replies.map(outcomeOfFrame).sort()).toEqual([...Array(49).fill('409 version-conflict'), 'answer']);
  });

  it("plays a seat's commands in the order that they were sent, without waiting for answers", async () => {
    const battle = await Battle.create(server, sparring());
    const socket = await RawSocket.open(server, battle.created.seats.red);
    const steps = Array.from({ length: 4 }, (_, i) => ({ x: 1, y: 2 + i }));

    const replies = await Promise.all(
      steps.map((to, i) => socket.command(battle.id, { type: 'move', actorId: 'ayla', to }, { key: `${i}` })),
    );

    expect(replies.map(({ answer }) => answer.version - battle.created.version)).toEqual([1, 2, 3, 4]);
  });

  it('follows many battles, from any version, with no gap and no repeat while commands go on', async () => {
    const battles = await times(3, () => Battle.create(server, sparring()));
    const socket = await RawSocket.open(other);
    const follows = [];
    for (let turn = 0; turn < 12; turn++) {
      for (const battle of battles) {
        const { version } = await ok(battle.send(turnOf(turn)));
        const after = version - (turn % 5);
        follows.push({ battle, after, reply: socket.follow(battle.id, { after }) });
      }
    }
    for (const battle of battles) await ok(battle.send({ type: 'abort' }));

    for (const { battle, after, reply } of follows) {
      const { id } = await reply;
      await socket.sees({ type: 'ended', id });
      expect(socket.eventsOf({ id })).toEqual((await battle.events()).slice(after));
    }
  });

  it('is ended by a revoked token, whether it sends, follows or is silent, and tells it nothing more', async () => {
    const battle = await Battle.create(server, sparring());
    const { red, blue } = battle.created.seats;
    const [sending, following, silent, bystander] = await Promise.all(
      [red, red, red, blue].map((token) => RawSocket.open(other, token)),
    );
    const followed = await following.follow(battle.id);
    await eventually(() => expect(following.eventsOf(followed)).toHaveLength(battle.created.version));

    await ok(server.post(`${battle.path}/tokens`, { teamId: 'red' }));
    const refused = await sending.command(battle.id, endTurn('ayla'));
    await ok(battle.send(endTurn('ayla')));

    expect(outcomeOfFrame(refused)).toBe('401 token-revoked');
    for (const socket of [sending, following, silent, await RawSocket.open(other, red)]) {
      expect(await socket.closed).toBe('1008 token-revoked');
      expect(socket.frames.at(-1)).toEqual({ type: 'problem', problem: refused.problem });
    }
    expect(following.eventsOf(followed)).toHaveLength(battle.created.version);
    expect(outcomeOfFrame(await bystander.command(battle.id, endTurn('borin')))).toBe('answer');
  });

  it('makes the refusal of a retry final for a try that comes late, by either means', async () => {
    const battle = await Battle.create(server, sparring());
    const socket = await RawSocket.open(server);
    const send = (more: object) => socket.command(battle.id, endTurn('borin'), { key: 'late', ...more });

    expect(outcomeOfFrame(await send({ epoch: 0, retry: true }))).toBe('422 not-your-turn');
    await ok(battle.send(endTurn('ayla')));

    expect((await send({ epoch: 0 })).problem).toMatchObject({ code: 'epoch-closed', currentEpoch: 1 });
    const late = { key: 'late', headers: { 'idempotency-epoch': '0' } };
    expect(outcomeOf(await battle.on(other).send(endTurn('borin'), late))).toBe('409 epoch-closed');
    expect(outcomeOfFrame(await send({ epoch: 1 }))).toBe('answer');
  });
});

describe('the socket', () => {
  let server: Server;
  let battle: Battle;
  beforeAll(async () => {
    server = await Server.hosted({ SKALD_API_KEY: API_KEY });
  });
  beforeEach(async () => {
    battle = await Battle.create(server, sparring());
  });

  it("says whom it takes the token for, from the first frame or else from the handshake's", async () => {
    const { seats, spectatorToken } = battle.created;
    const greetings = [];
    for (const [headers, query, token] of [
      [{}, '', API_KEY],
      [{ authorization: `Bearer ${API_KEY}` }, '', seats.blue],
      [{ authorization: `Bearer ${seats.red}` }, ''],
      [{}, `?token=${spectatorToken}`],
    ]) {
      const socket = await RawSocket.connect(server, headers, query);
      socket.send({ type: 'authenticate', token });
      await socket.sees({ type: 'authenticated' });
      greetings.push(socket.frames[0]);
    }

    const [type, battleId] = ['authenticated', battle.id];
    expect(greetings).toEqual([
      { type, role: 'operator' },
      { type, role: 'seat', battleId, teamId: 'blue' },
      { type, role: 'seat', battleId, teamId: 'red' },
      { type, role: 'spectator', battleId },
    ]);
  });

  it("has the bots' turns in an answer", async () => {
    const prey = await Battle.create(server, easyPrey());

    const { answer } = await (await RawSocket.open(server)).command(prey.id, endTurn('ayla'));

    expect(answer.events).toEqual((await prey.events()).slice(prey.created.version));
    expect(answer.events.map(({ command }) => command?.sender)).toContain('bot');
  });

  it.each([
    ['a refusal by the rules', endTurn('borin')],
    ['a conflict', { type: 'auto', expectedVersion: 1 }],
    ['an unknown command', { type: 'atack' }],
    ['a mistyped field', { ...endTurn('ayla'), entrophy: 'x' }],
    ['a NUL', endTurn('\0')],
    ['a field that cannot be stored', JSON.parse('{"type":"auto","__proto__":1}')],
    ['too deep a nest', { type: 'auto', x: JSON.parse(`${'['.repeat(40)}${']'.repeat(40)}`) }],
    ['a list', []],
    ['no type', {}],
    ['too long a command', { type: 'auto', x: 'é'.repeat(9000) }],
  ])('gives the same problem as HTTP for %s, and goes on', async (_, command) => {
    const socket = await RawSocket.open(server);

    const { problem } = await socket.command(battle.id, command);

    expect(problem).toEqual((await battle.send(command)).body);
    expect(problem.status).toBeGreaterThanOrEqual(400);
    expect(outcomeOfFrame(await socket.command(battle.id, endTurn('ayla')))).toBe('answer');
  });

  it.each([
    [{ type: 'folow' }, '400 invalid-request', /^type /],
    [{ type: 'command' }, '400 invalid-request', /^command is required/],
    [{ type: 'follow', afterr: 1 }, '400 invalid-request', /^afterr is not a known field/],
    [{ type: 'follow', after: 999 }, '404 version-not-found', /999/],
    [{ type: 'follow', view: 'reed' }, '400 invalid-request', /^view .*red/],
    [{ type: 'follow', battleId: 'x' }, '404 battle-not-found', /"x"/],
    [{ type: 'command', command: { type: 'auto' }, key: '' }, '400 invalid-request', /^key /],
    [{ type: 'command', command: { type: 'auto' }, epoch: 0 }, '400 invalid-request', /^key is required/],
    [{ type: 'command', command: { type: 'auto' }, key: 'k', retry: true }, '400 invalid-request', /^epoch /],
  ])('names what is wrong with %j', async (frame, outcome, detail) => {
    const reply = await (await RawSocket.open(server)).request({ battleId: battle.id, ...frame });

    expect([outcomeOfFrame(reply), reply.id]).toEqual([outcome, 1]);
    expect(reply.problem.detail).toMatch(detail);
  });

  it.each([
    ['text that is no JSON', '{"type":', '1008 malformed-json'],
    ['bytes that are no UTF-8', Buffer.from([0xff]), '1008 malformed-json'],
    ['a frame with no id', { type: 'unfollow' }, '1008 invalid-request'],
    ['a second token', { type: 'authenticate', token: API_KEY }, '1008 invalid-request'],
    ['a frame over 32 KiB', ' '.repeat(32 * 1024 + 1), '1009'],
  ])('ends at %s', async (_, frame, closing) => {
    const socket = await RawSocket.open(server);
    await socket.command(battle.id, endTurn('ayla'));

    socket.send(frame);

    expect(await socket.closed).toBe(closing);
  });

  it('answers the commands that it has taken before it ends, and takes none after', async () => {
    const socket = await RawSocket.open(server);

    const taken = socket.command(battle.id, endTurn('ayla'));
    socket.send('nonsense');
    void socket.command(battle.id, endTurn('borin'));
    await socket.closed;

    expect(socket.frames.map(outcomeOfFrame)).toEqual(['authenticated', 'answer', '400 malformed-json']);
    expect((await battle.read()).version).toBe((await taken).answer.version);
  });

  it('refuses a command that is nested too deep to be measured', async () => {
    const socket = await RawSocket.open(server);

    socket.send(
      `{"type":"command","id":1,"battleId":"${battle.id}","command":${'['.repeat(15_000)}${']'.repeat(15_000)}}`,
    );

    await socket.sees({ id: 1, problem: expect.objectContaining({ status: 400 }) });
  });

  it('takes JSON in a binary frame, as some engines send it by default', async () => {
    const socket = await RawSocket.connect(server);

    socket.send(Buffer.from(JSON.stringify({ type: 'authenticate', token: API_KEY })));

    await socket.sees({ type: 'authenticated' });
  });

  it('stops following when it is told to, and has nothing for one who has all of a closed battle', async () => {
    const socket = await RawSocket.open(server);
    const [kept, dropped] = await times(2, () => socket.follow(battle.id, { after: battle.created.version }));

    socket.send({ type: 'unfollow', id: dropped.id });
    await socket.sees({ type: 'ended', id: dropped.id });
    const { version, events } = await ok(battle.send({ type: 'abort' }));
    await socket.sees({ type: 'ended', id: kept.id });

    expect([socket.eventsOf(kept), socket.eventsOf(dropped)]).toEqual([events, []]);
    expect(await socket.follow(battle.id, { after: version })).toEqual({ type: 'ended', id: 3 });
  });

  it('leaves a line in the log, and the same metrics as a request, and never a token', async () => {
    const token = battle.created.seats.blue;
    const refusals = 'skald_refused_commands_total{sender="team",code="forbidden"}';
    const before = await metric(server, refusals);
    const socket = await RawSocket.open(server, token);

    await socket.command(battle.id, endTurn('ayla'));
    await socket.command(token, endTurn('ayla'));

    expect(await metric(server, refusals)).toBe(before + 2);
    expect(await metric(server, 'skald_request_duration_seconds_count{method="FRAME"')).toBeGreaterThan(2);
    const line = `"method":"FRAME","route":"command","id":"${battle.id}","status":403`;
    await eventually(() => expect(server.log).toContain(line));
    expect(server.log).not.toContain(token);
  });
});
