import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describePostgres, eventually, queryPostgres } from '@skald/event-store/testing';
import Database from 'better-sqlite3';
import { recordStore } from './release/record-store';
import { expectWhole, GOLDEN_SETTINGS, POSTGRES, SQLITE } from './release/stores';
import type { StoreKind } from './release/stores';
import { attack, Battle, sparring } from './support/battles';
import { figuresOf, recountBalance, recountDice } from './support/recount';
import { ok, Server } from './support/server';
import { cleanUp, preloading, ROOT, skald, tempFolder } from './support/skald';
import type { Env } from './support/skald';
import { everythingStored } from './support/stored';

// Stores from each release, with the replies that it gave then. Every later version must open them whole.

afterEach(cleanUp);

/** The feed as the release numbered it, read before anything migrates it. */
async function feedAsStored({ SKALD_STORE, SKALD_DATA }: Env): Promise<unknown[]> {
  const query = 'select seq, version, type from feed order by seq';
  const file = SKALD_STORE ? undefined : new Database(join(SKALD_DATA, 'skald.views.db'));
  const rows = file?.prepare(query).all() ?? (await queryPostgres(SKALD_STORE, query));
  file?.close();
  return rows.map(({ seq, version, type }) => [Number(seq), Number(version), type]);
}

function goldenStores(kind: StoreKind, createStore: () => Promise<string>): void {
  it(
    "include this version's",
    () => kind.frozen.expectRecorded(async () => recordStore(kind, { SKALD_STORE: await createStore() })),
    300_000,
  );

  it.each(kind.frozen.releases)(
    'of %s gives the same replies, honours its tokens and keys, plays on with the same rolls, and verifies',
    async (release) => {
      const golden = kind.frozen.read(release);
      const settings = await kind.restore(golden.dump, await createStore());
      const server = await Server.hosted({ ...settings, ...GOLDEN_SETTINGS });
      await expectWhole(server, golden);
      const { path } = golden.repeatable.find(({ reply }) => 'report' in reply)!;
      expect((await ok(server.get(path))).report.rulesVersion).toBeGreaterThanOrEqual(1);
    },
  );

  it.each(kind.frozen.releases)(
    'of %s has its whole history in the reports and lists, keeps its cursors, and can erase a character',
    async (release) => {
      const golden = kind.frozen.read(release);
      const env = {
        SKALD_DATA: tempFolder(),
        ...(await kind.restore(golden.dump, await createStore())),
        ...GOLDEN_SETTINGS,
      };
      const cursors = await feedAsStored(env);
      const report = async (...args: string[]) =>
        JSON.parse((await skald(['report', ...args, '--json'], env)).stdout);
      // Before any server has opened it, and so before its overdue turn is played.
      const [dice, balance] = [await report('dice'), await report('balance', '--game', 'tactics')];
      const rows = (await skald(['feed'], env)).stdout
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line));
      const real = rows.filter(
        ({ event, practice, inherited }) =>
          event.battleId && event.type !== 'BattleErased' && !practice && !inherited,
      );
      const logsOf = (own: typeof rows) =>
        [...new Set(own.map(({ event }) => event.battleId))].map((id) =>
          own.map(({ event }) => event).filter(({ battleId }) => battleId === id),
        );

      expect(rows.map(({ cursor, event }) => [Number(cursor), event.version, event.type])).toEqual(cursors);
      expect(dice).toMatchObject({ ...recountDice(logsOf(real)), complete: true });
      expect(figuresOf(balance.groups[0])).toEqual(
        recountBalance(logsOf(real.filter(({ ruleset }) => ruleset === 'tactics'))),
      );
      const everything = [
        await report('dice', '--inherited'),
        await report('dice', '--inherited', '--practice'),
      ];
      expect(everything[0].battles + everything[1].battles).toBe(golden.battles);

      const server = await Server.hosted(env);
      const { characters } = await ok(server.get('/v1/characters'));
      const { characterId, name } = characters.at(-1);
      expect(characters.length).toBeGreaterThan(1);
      await ok(server.send('DELETE', `/v1/characters/${characterId}?battles=true`, undefined));
      expect(await everythingStored(server)).not.toContain(name);
    },
  );

  it.each(kind.frozen.releases)(
    'of %s does so too once the content has a new field and a new kind, and the state a new field',
    async (release) => {
      const golden = kind.frozen.read(release);
      const settings = await kind.restore(golden.dump, await createStore());
      const server = await Server.hosted({
        ...settings,
        ...preloading('grown-formats.cjs'),
        ...GOLDEN_SETTINGS,
      });
      const { version, state, contentHash } = await ok(server.get(`/v1/battles/${golden.ids.long}`));
      expect(state.eventsFolded).toBe(version);
      const pinned = (path: string) =>
        ok(server.get(`/v1/content/tactics/${path}?contentHash=${contentHash}`));
      expect(await pinned('abilities/fire-bolt')).toMatchObject({ rarity: 'common' });
      expect(await pinned('omens')).toEqual({ contentHash, omens: [] });
      await expectWhole(server, golden);
    },
  );
}

describe('the golden stores on SQLite', () => goldenStores(SQLITE, async () => ''));
describePostgres('the golden stores', (createStore) => goldenStores(POSTGRES, createStore));

describe('a store of 0.1.0 without its read models', () => {
  const folder = join(ROOT, 'test/golden/stores/0.1.0');

  it('opens, verifies, gives the same replies, honours its tokens and keys, and plays on', async () => {
    const { replies, unfinished, created, token, answer } = JSON.parse(
      readFileSync(join(folder, 'replies.json'), 'utf8'),
    );
    const server = await Server.hosted({
      ...GOLDEN_SETTINGS,
      SKALD_DATA: tempFolder({ 'skald.db': readFileSync(join(folder, 'skald.db')) }),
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
  });
});

it('says that a battle with content of a later format is too new, not that it was tampered with', async () => {
  const later = await Server.hosted(preloading('grown-formats.cjs'));
  const battle = await Battle.create(later, sparring());
  const today = await Server.hosted({ SKALD_DATA: later.env.SKALD_DATA });
  expect((await battle.on(today).get()).body).toMatchObject({
    status: 409,
    code: 'unknown-rules',
    detail: expect.stringContaining('a newer version of Skald'),
  });
});
