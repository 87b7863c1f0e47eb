import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describePostgres, eventually, Link, queryPostgres } from '@skald/event-store/testing';
import { Battle, endTurn, sparring } from './support/battles';
import { API_KEY, caughtUp, outcomeOf, SECRET, settingsFor, times } from './support/cluster';
import { ok, Server } from './support/server';
import { cleanUp, skald, skaldProcess, tempFolder } from './support/skald';

const NEW_SECRET = 'the-secret-that-takes-over-from-the-first';

afterAll(cleanUp);

describePostgres('the secret', (createStore) => {
  let store: string;
  let link: Link;
  let password: string;
  let old: Server;
  let running: Battle;
  let finished: Battle;
  let forgotten: Battle;
  const keysOf = async (server: Server) => (await ok(server.get('/v1/keys'))).keys;
  const serve = (SKALD_SECRET: string) =>
    skaldProcess(['serve', '--port', '0'], settingsFor(store, { SKALD_SECRET }));

  beforeAll(async () => {
    const url = new URL(await createStore());
    password = url.password ||= 'the-password-of-the-store';
    store = url.href;
    link = await Link.to(store);
    old = await Server.start(settingsFor(link.url, { SKALD_LOG_LEVEL: 'debug' }));
    running = await Battle.create(old, sparring(), { key: 'match' });
    forgotten = await Battle.create(old, sparring());
    finished = await Battle.create(old, sparring({ health: 20 }));
    await finished.playToClose();
  });
  afterAll(() => link.close());

  it("is in neither the store nor the log, and nor are the key, the tokens and the store's password", async () => {
    const battle = await Battle.create(old, sparring(), { key: 'watched' });
    const { seats, spectatorToken } = battle.created;
    const { token: replaced } = await ok(
      old.post(`${battle.path}/tokens`, { teamId: 'blue' }, { key: 'again' }),
    );
    const tokens = [seats.red, seats.blue, spectatorToken, replaced, API_KEY];
    const useAll = () =>
      times(tokens.length, async (i) => {
        const token = tokens[i];
        await battle.send({ type: 'auto' }, { token, key: 'turn' });
        await battle.get(`/events?token=${token}`, { token: null });
        for (const path of [`/v1/battles/${token}`, `/${token}?token=${token}`, `/%zz?token=${token}`]) {
          await old.get(path);
        }
      });
    await useAll();
    link.cut();
    await useAll();
    await eventually(() => expect(old.log).toContain('Projecting events failed'));
    link.restore();
    await caughtUp(store);
    await eventually(() => expect(old.log).toContain('Projecting events works again'));

    const [{ dump }] = await queryPostgres(
      store,
      `select schema_to_xml('public', true, true, '')::text as dump`,
    );
    const { text: metrics } = await old.get('/metrics');
    expect(dump).toContain('TokenReplaced');
    expect(old.log).toContain(battle.id);
    for (const secret of [SECRET, password, ...tokens.map((token) => token.split('.').at(-1))]) {
      expect(dump + old.log + metrics).not.toContain(secret);
    }
  });

  it("has to be the store's, or the server refuses to start", async () => {
    const [wrong, missing] = await Promise.all([serve(NEW_SECRET), serve('')]);

    expect(wrong).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(/does not match the store's/),
    });
    expect(wrong.stderr).not.toContain(NEW_SECRET);
    expect(missing).toMatchObject({ code: 1, stderr: expect.stringMatching(/SKALD_SECRET is not set/) });
  });

  describe('while it is rotated', () => {
    let ready: Server;
    let rotated: Server;
    beforeAll(async () => {
      [ready, rotated] = await Promise.all(
        [`${SECRET},${NEW_SECRET}`, `${NEW_SECRET},${SECRET}`].map((SKALD_SECRET) =>
          Server.hosted(settingsFor(store, { SKALD_SECRET })),
        ),
      );
    });
    afterAll(() => Promise.all([ready.stop(), rotated.stop()]));

    it('lets battles go on with their tokens, on servers that have either secret in front', async () => {
      const begunLater = await Battle.create(rotated, sparring());

      for (const battle of [running, begunLater]) {
        await ok(battle.on(ready).send(endTurn('ayla'), { token: battle.created.seats.red }));
        await ok(battle.on(rotated).send(endTurn('borin'), { token: battle.created.seats.blue }));
        expect(await battle.on(ready).read('/verification')).toMatchObject({ ok: true });
      }
    });

    it('answers a retried create as it did under the other secret', async () => {
      const later = await ok(rotated.post('/v1/battles', sparring(), { key: 'later' }));

      expect(await ok(rotated.post('/v1/battles', sparring(), { key: 'match' }))).toEqual(running.created);
      expect(await ok(ready.post('/v1/battles', sparring(), { key: 'later' }))).toEqual(later);
    });

    it('signs with the new key, and still lists the old one', async () => {
      const [oldKey] = await keysOf(old);

      const [newKey, ...others] = await keysOf(rotated);

      expect(others).toEqual([{ ...oldKey, current: false }]);
      const { events } = await ok(running.on(rotated).send({ type: 'abort' }));
      expect(events.at(-1).signature.keyId).toBe(newKey.keyId);
    });

    it('no longer starts a server that has only the old secret', async () => {
      expect(await serve(SECRET)).toMatchObject({ code: 1, stderr: expect.stringMatching(/does not match/) });
    });
  });

  describe('once it is retired', () => {
    let retired: Server;
    beforeAll(async () => {
      const [{ keyId }] = await keysOf(old);
      retired = await Server.hosted(
        settingsFor(store, { SKALD_SECRET: NEW_SECRET, SKALD_TRUSTED_KEYS: keyId }),
      );
    });

    it('leaves its finished battles readable and verifiable by its public key, and only by that', async () => {
      expect(await finished.on(retired).read()).toEqual(await finished.read());
      for (const battle of [finished, running]) {
        expect(await battle.on(retired).read('/verification')).toMatchObject({ ok: true });
      }
      expect(await keysOf(retired)).toHaveLength(2);
      expect(
        (await skald(['verify', finished.id], settingsFor(store, { SKALD_SECRET: NEW_SECRET }))).code,
      ).toBe(1);
    });

    it('leaves, without its key, only the battles that the new secret wrote to last', async () => {
      const distrusting = await Server.hosted(settingsFor(store, { SKALD_SECRET: NEW_SECRET }));

      expect(outcomeOf(await running.on(distrusting).get(''))).toBe('200');
      expect(outcomeOf(await finished.on(distrusting).get(''))).toBe('409 log-tampered');
    });

    it('opens nothing with its tokens, and the operator can issue new ones', async () => {
      const battle = finished.on(retired);

      expect(outcomeOf(await battle.get('', { token: battle.created.spectatorToken }))).toBe('401 bad-token');
      const { token } = await ok(retired.post(`${battle.path}/tokens`, {}));
      expect(outcomeOf(await battle.get('', { token }))).toBe('200');
    });

    it('says why a battle that was still running cannot go on', async () => {
      expect(await forgotten.on(retired).send({ type: 'auto' })).toMatchObject({
        status: 409,
        body: { detail: expect.stringContaining('SKALD_SECRET') },
      });
    });
  });
});

describe('a generated secret', () => {
  it("is one for servers that start together on an empty folder, and only its owner's to read", async () => {
    const SKALD_DATA = tempFolder();
    const [a, b] = await times(2, () => Server.start({ SKALD_DATA }));

    const battle = await Battle.create(a, sparring());

    await ok(battle.on(b).send({ type: 'auto' }, { token: battle.created.seats.red }));
    expect(statSync(join(SKALD_DATA, 'secret')).mode & 0o777).toBe(0o600);
    expect(a.log + b.log).not.toContain(readFileSync(join(SKALD_DATA, 'secret'), 'utf8').trim());
  });
});
