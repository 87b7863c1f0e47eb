import { createPublicKey, verify } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readExport, Refusal, SigningKey, verifyExport } from '@skald/engine';
import { ALTERATIONS, altered, pathsIn, reseal } from '@skald/engine/testing';
import { describeEachStore, eventually } from '@skald/event-store/testing';
import fc from 'fast-check';
import { SHIPPED } from './support/shipped';
import { Battle, sparring } from './support/battles';
import { ok, Server } from './support/server';
import { cleanUp, pipeOf, skald, tempFolder } from './support/skald';
import { countStored, withStoreFile } from './support/store-file';

let server: Server;
let battle: Battle;
let exported: ReturnType<typeof JSON.parse>;
let keyId: string;

const fileOf = (body: unknown) => join(tempFolder({ 'file.json': body }), 'file.json');

beforeAll(async () => {
  server = await Server.hosted();
  battle = await Battle.create(server, { scenario: 'crypt-ambush', metadata: { note: 'Ærlig 🎲' } });
  await battle.playToClose();
  exported = await battle.read('/export');
  keyId = (await ok(server.get('/v1/keys'))).keys[0].keyId;
});
afterAll(cleanUp);

describe('an export', () => {
  it('is the same from the command line as from the route', async () => {
    expect(Object.keys(exported)).toEqual(['format', 'formatVersion', 'content', 'events']);
    expect((await skald(['export', battle.id], server.env)).stdout).toBe((await battle.get('/export')).text);
  });

  it('verifies and replays with no server or database', async () => {
    const file = fileOf(exported);
    expect(await skald(['verify', file])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Verified. The signer was not checked.'),
    });
    expect((await skald(['replay', file])).stdout).toBe((await battle.get('/log')).text);
    expect(JSON.parse((await skald(['replay', file, '--version', '40'])).stdout)).toEqual(
      await battle.read('?version=40'),
    );
  });

  it('is checked against a key in any of the forms that /v1/keys gives', async () => {
    const keys = await ok(server.get('/v1/keys'));
    for (const key of [keyId, fileOf(keys), fileOf(keys.keys[0].pem)]) {
      expect(
        JSON.parse((await skald(['verify', fileOf(exported), '--key', key, '--json'])).stdout),
      ).toMatchObject({ ok: true, signerChecked: true });
    }
    const { hash, signature } = exported.events.at(-1);
    expect(
      verify(
        null,
        Buffer.from(hash, 'hex'),
        createPublicKey(keys.keys[0].pem),
        Buffer.from(signature.value, 'hex'),
      ),
    ).toBe(true);
  });

  it('is read from a pipe, as are its key and its receipt', async () => {
    const [key, receipt] = [await ok(server.get('/v1/keys')), await battle.read('/receipt')].map(pipeOf);
    expect(await skald(['verify', pipeOf(exported), '--key', key, '--receipt', receipt])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Verified. The signer was checked.'),
    });
  });

  it('fails once any single field, event or piece of content is altered, at the version that was', () => {
    const paths = pathsIn(exported);
    const places = fc.oneof(
      ...['events', 'content'].map((part) =>
        fc.constantFrom(...paths.filter((path) => path[0] === part && path.length > 1)),
      ),
    );
    fc.assert(
      fc.property(fc.noBias(places), fc.constantFrom(...ALTERATIONS), (path, how) => {
        const isWholeEvent = path[0] === 'events' && path.length === 2;
        fc.pre(!(isWholeEvent && how === 'remove' && path[1] === exported.events.length - 1));
        const file = readExport(Buffer.from(JSON.stringify(altered(exported, path, how))));
        if (file instanceof Refusal) return expect([path[0], file.code]).toEqual(['content', 'damaged-file']);
        const firstBadVersion =
          path[0] === 'content' ? 1 : Number(path[1]) + (isWholeEvent && how === 'add' ? 2 : 1);
        expect(verifyExport(SHIPPED, file).verification).toMatchObject({
          ok: false,
          firstBadVersion,
        });
      }),
      { numRuns: 200 },
    );
  });

  it('fails against the real key once it is rewritten from scratch', async () => {
    const entries = exported.events.map((event) => ({ ...event, at: '2001-01-01T00:00:00.000Z' }));
    const file = fileOf({
      ...exported,
      events: reseal(battle.id, entries, new SigningKey(Buffer.alloc(32, 7))),
    });
    expect((await skald(['verify', file])).code).toBe(0);
    expect(await skald(['verify', file, '--key', keyId])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('untrusted key'),
    });
  });

  it('fails against a receipt once it is cut short', async () => {
    const running = await Battle.create(server, sparring());
    const early = await running.read('/export');
    await running.playTurns(1);
    const receipt = fileOf(await running.read('/receipt', { token: running.created.seats.red }));
    const check = (file: object) => skald(['verify', fileOf(file), '--key', keyId, '--receipt', receipt]);
    expect(await check(await running.read('/export'))).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('cannot be checked until the battle ends'),
    });
    expect(await check(early)).toMatchObject({
      code: 1,
      stdout: expect.stringContaining(`FAILED at version ${early.events.length + 1}: the log stops`),
    });
  });

  it.each([
    ['truncated', () => JSON.stringify(exported).slice(0, -500), 'it is truncated'],
    ['foreign', () => ({ moves: [] }), 'it is not a Skald export'],
    ['newer', () => ({ ...exported, formatVersion: 3 }), 'newer than the 2 that this Skald reads'],
  ])('that is %s is said to be', async (_, body, message) => {
    expect(await skald(['verify', fileOf(body())])).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });
});

describeEachStore('an import', (createStore) => {
  it('has the same hashes and states, is stored once, and is read-only', async () => {
    const other = await Server.hosted({ SKALD_STORE: await createStore() });
    const importing = () => skald(['import', fileOf(exported), '--key', keyId, '--json'], other.env);
    expect([await importing(), await importing()].map(({ stdout }) => JSON.parse(stdout).isNew)).toEqual([
      true,
      false,
    ]);

    const imported = battle.on(other);
    for (const route of ['', '?version=1', '?version=77', '/export', '/log', '/stats']) {
      expect((await imported.get(route)).text).toBe((await battle.get(route)).text);
    }
    expect(await imported.read('/verification')).toMatchObject({ ok: true, signerChecked: false });
    expect((await imported.send({ type: 'abort' })).body.code).toBe('battle-ended');
    const { winner } = (await battle.read()).state;
    await eventually(async () =>
      expect((await ok(other.get('/v1/battles'))).battles).toMatchObject([
        { origin: 'imported', status: 'ended', winner },
      ]),
    );
    await other.stop();
  });
});

describe('importing', () => {
  let other: Server;
  beforeAll(async () => {
    other = await Server.hosted();
  });

  it('stores nothing when it fails', async () => {
    const running = await (await Battle.create(server, sparring())).read('/export');
    const stored = countStored(other);
    for (const [file, cause] of [
      [altered(exported, ['events', 9, 'type'], 'change'), 'event 10 was changed'],
      [running, 'only a closed battle'],
      [
        {
          ...exported,
          events: reseal(
            battle.id,
            exported.events.filter(({ type }) => type !== 'BattleEnded'),
          ),
        },
        'without revealing its seed',
      ],
    ]) {
      expect(await skald(['import', fileOf(file)], other.env)).toMatchObject({
        code: 1,
        stderr: expect.stringContaining(cause),
      });
    }
    expect(countStored(other)).toBe(stored);
  });

  it('does not replace another battle of the same id', async () => {
    const entries = exported.events.map((event) => ({ ...event, at: '2001-01-01T00:00:00.000Z' }));
    const file = fileOf({
      ...exported,
      events: reseal(battle.id, entries, new SigningKey(Buffer.alloc(32, 7))),
    });
    expect(await skald(['import', file], server.env)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('whose events differ'),
    });
  });

  it('shows nothing of a long battle until its last chunk is in, and finishes an import that was cut short', async () => {
    const body = sparring({ red: 'bot', blue: 'bot' });
    const long = await Battle.create(server, { ...body, setup: { ...body.setup, maxRounds: 400 } });
    await eventually(async () => expect((await long.read()).state.closed).toBe(true));
    const file = fileOf((await long.get('/export')).text);
    expect(readFileSync(file).length).toBeGreaterThan(2 ** 20);

    withStoreFile(other, (db) =>
      db.exec(
        "CREATE TRIGGER cut BEFORE INSERT ON events WHEN new.type = 'BattleClosed' BEGIN SELECT raise(ABORT, 'cut'); END",
      ),
    );
    const stored = countStored(other);
    expect((await skald(['import', file], other.env)).code).toBe(1);
    expect(countStored(other)).toBeGreaterThan(stored + 1000);
    for (const route of ['', '/events', '/verification']) {
      expect((await long.on(other).get(route)).status).toBe(404);
    }

    withStoreFile(other, (db) => db.exec('DROP TRIGGER cut'));
    expect((await skald(['import', file], other.env)).code).toBe(0);
    expect((await long.on(other).get()).text).toBe((await long.get()).text);
  });
});

describeEachStore('the audit feed', (createStore) => {
  it('has the events of battles and characters in commit order, by type, by time and by page', async () => {
    const own = await Server.hosted({ SKALD_STORE: await createStore() });
    const first = await Battle.create(own, sparring());
    const committed = await first.events();
    const { characterId } = await ok(own.post('/v1/characters', { name: 'Sigrun', classId: 'mage' }));
    committed.push(...(await ok(own.get(`/v1/characters/${characterId}/events`))).events);
    for (let turn = 0; turn < 6; turn++) committed.push(...(await ok(first.send({ type: 'auto' }))).events);
    // A fork brings old times into the feed late.
    committed.push(...(await (await first.fork({ version: 12 })).events()));

    const feed = async (filter: string) => {
      const events = [];
      for (let cursor = '0'; cursor !== null;) {
        const page = await ok(own.get(`/v1/events?limit=7&cursor=${cursor}${filter}`));
        events.push(...page.events);
        cursor = page.next;
      }
      return events;
    };
    await eventually(async () => expect(await feed('')).toEqual(committed));
    expect(await feed('&type=CharacterCreated,TurnStarted')).toEqual(
      committed.filter(({ type }) => /CharacterCreated|TurnStarted/.test(type)),
    );
    const [from, to] = [committed[8].at, committed[20].at];
    expect(await feed(`&from=${from}&to=${to}`)).toEqual(
      committed.filter(({ at }) => at >= from && at <= to),
    );
    expect(await feed('&from=2999-01-01')).toEqual([]);

    const { last } = await ok(own.get('/v1/events?limit=1000'));
    const { events } = await ok(first.send({ type: 'abort' }));
    await eventually(async () =>
      expect((await ok(own.get(`/v1/events?cursor=${last}`))).events).toEqual(events),
    );
    await own.stop();
  });
});
