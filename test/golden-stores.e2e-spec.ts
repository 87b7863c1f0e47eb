import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '@skald/event-store/testing';
import { SKALD_VERSION } from '../src/package-root';
import { attack, Battle, easyPrey, PLAIN_TROLL, sparring } from './support/battles';
import { ok, Server } from './support/server';
import { cleanUp, ROOT, skald, tempFolder } from './support/skald';
import { withStoreFile } from './support/store-file';

// A small SQLite store from each version, with the replies that it gave then. Every later version must open it whole.

const STORES = join(ROOT, 'test/golden/stores');
const SKALD_SECRET = 'the secret of the golden stores protects nothing';

async function record(folder: string): Promise<void> {
  const server = await Server.start({ SKALD_SECRET });
  const { characterId } = await ok(server.post('/v1/characters', { name: 'Sigrun', classId: 'warrior' }));
  const won = await Battle.create(server, { ...easyPrey({ characterId }), metadata: { match: '1' } });
  await won.playToClose();
  await eventually(async () =>
    expect((await ok(server.get(`/v1/characters/${characterId}`))).currency.gold).toBeGreaterThan(0),
  );
  const fork = await won.fork({ version: 1 });
  const { contentHash } = await ok(
    server.post('/v1/content/tactics', { files: { 'monsters.json': { monsters: [PLAIN_TROLL] } } }),
  );
  const wargame = await Battle.create(server, { scenario: 'ford-patrol' });
  await wargame.playTurns(6);
  const running = await Battle.create(server, sparring({ blue: 'bot', health: 30 }), { key: 'create' });
  const { token } = await ok(server.post(`${running.path}/tokens`, { teamId: 'red' }));
  const answer = await ok(running.send(attack('ayla', 'borin'), { key: 'strike', token }));

  const paths = [
    ...[won, fork, wargame, running].flatMap(({ path }) => [path, `${path}/events`]),
    ...['', '/events'].map((route) => `/v1/characters/${characterId}${route}`),
    `/v1/content/tactics/monsters/troll?contentHash=${contentHash}`,
    '/v1/battles?metadata.match=1',
    '/v1/keys',
  ];
  const replies = Object.fromEntries(
    await Promise.all(paths.map(async (path) => [path, await ok(server.get(path))])),
  );
  await server.stop();
  mkdirSync(folder, { recursive: true });
  withStoreFile(server, (db) => db.exec('VACUUM'));
  copyFileSync(join(server.env.SKALD_DATA, 'skald.db'), join(folder, 'skald.db'));
  const unfinished = [fork, wargame].map(({ id }) => id);
  writeFileSync(
    join(folder, 'replies.json'),
    `${JSON.stringify({ replies, unfinished, created: running.created, token, answer })}\n`,
  );
}

afterAll(cleanUp);

describe('the golden stores', () => {
  it("include this version's, which `npm run generate` records once", async () => {
    if (process.env.UPDATE_GENERATED && !existsSync(join(STORES, SKALD_VERSION))) {
      await record(join(STORES, SKALD_VERSION));
    }
    expect(readdirSync(STORES)).toContain(SKALD_VERSION);
  });

  it('each open, verify, give the same replies, honour their tokens and keys, and play on', async () => {
    for (const version of readdirSync(STORES)) {
      const { replies, unfinished, created, token, answer } = JSON.parse(
        readFileSync(join(STORES, version, 'replies.json'), 'utf8'),
      );
      const server = await Server.start({
        SKALD_SECRET,
        SKALD_DATA: tempFolder({ 'skald.db': readFileSync(join(STORES, version, 'skald.db')) }),
      });
      for (const [path, reply] of Object.entries<object>(replies)) {
        await eventually(async () => expect(await ok(server.get(path))).toMatchObject(reply));
      }

      const running = await Battle.create(server, sparring({ blue: 'bot', health: 30 }), { key: 'create' });
      expect(running.created).toMatchObject(created);
      expect(await ok(running.send(attack('ayla', 'borin'), { key: 'strike', token }))).toMatchObject(answer);
      expect((await running.get('', { token: created.seats.red })).body.code).toBe('token-revoked');
      for (const battleId of [running.id, ...unfinished]) {
        await new Battle(server, { battleId }).playToClose();
      }
      expect(await skald(['verify', '--all'], server.env)).toMatchObject({
        code: 0,
        stdout: '4 battles checked: 4 verified, 0 failed.\n',
      });
    }
  });
});
