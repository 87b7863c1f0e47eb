import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, queryPostgres } from '@skald/event-store/testing';
import Database from 'better-sqlite3';
import { Battle } from '../support/battles';
import { ok } from '../support/server';
import type { Sending, Server } from '../support/server';
import { skald, tempFolder } from '../support/skald';
import type { Env } from '../support/skald';
import { Frozen } from './frozen';
import { WITH_OWN_GAMES } from './own-games';

/** The settings of every server on a golden store. */
export const GOLDEN_SETTINGS = {
  ...WITH_OWN_GAMES,
  SKALD_SECRET: 'the secret of the golden stores protects nothing',
};

/** A request, and what the release answered. */
export interface Exchange {
  path: string;
  body?: unknown;
  sending?: Sending;
  status: number;
  reply: object;
}

/** A whole database as a release left it, read models included. */
export interface GoldenStore {
  dump: Record<string, string>;
  battles: number;
  /** Reads, and retries of requests that had a key. */
  repeatable: Exchange[];
  /** What the release went on to answer after the dump was taken, without times and the hashes that cover them. */
  next: Exchange[];
  /** A battle past its first snapshot, one whose turn has run out, and a character in an unfinished battle. */
  ids: { long: string; overdue: string; quest: string; quester: string };
  /** Since 0.2.0: a battle whose time for loot has run out. */
  unlooted?: string;
}

export interface StoreKind {
  frozen: Frozen<GoldenStore>;
  dump(env: Env): GoldenStore['dump'];
  /** The settings of a store that holds the dump. `url` is that of an empty one. */
  restore(dump: GoldenStore['dump'], url: string): Promise<Env>;
}

export const SQLITE: StoreKind = {
  frozen: new Frozen('sqlite'),
  dump: ({ SKALD_DATA }) =>
    Object.fromEntries(
      ['skald.db', 'skald.views.db'].map((name) => {
        new Database(join(SKALD_DATA, name)).exec('VACUUM').close();
        return [name, readFileSync(join(SKALD_DATA, name), 'latin1')];
      }),
    ),
  restore: async (dump) => ({
    SKALD_DATA: tempFolder(
      Object.fromEntries(Object.entries(dump).map(([name, bytes]) => [name, Buffer.from(bytes, 'latin1')])),
    ),
  }),
};

export const POSTGRES: StoreKind = {
  frozen: new Frozen('postgres'),
  dump({ SKALD_STORE }) {
    const flags = ['--no-owner', '--rows-per-insert=500', SKALD_STORE];
    const sql = execFileSync('pg_dump', flags, { encoding: 'utf8', maxBuffer: 2 ** 28 });
    // Those two lines are for psql alone.
    return { sql: sql.replace(/^\\(un)?restrict .*$/gm, '') };
  },
  async restore({ sql }, url) {
    await queryPostgres(url, sql);
    return { SKALD_STORE: url };
  },
};

export async function exchange(server: Server, path: string, body?: unknown, sending?: Sending) {
  const { status, body: reply } = await server.send(body ? 'POST' : 'GET', path, body, sending);
  return { path, body, sending, status, reply };
}

/** Holds a server on a golden store to all that the release answered, and then plays every battle out. */
export async function expectWhole(server: Server, golden: GoldenStore): Promise<void> {
  const expectSame = async ({ path, body, sending, status, reply }: Exchange) =>
    expect(await exchange(server, path, body, sending)).toMatchObject({ path, status, reply });
  // The lists may have to be rebuilt first.
  for (const recorded of golden.repeatable) await eventually(() => expectSame(recorded));
  for (const recorded of golden.next) await expectSame(recorded);

  const { overdue, quest, quester } = golden.ids;
  await eventually(async () => {
    const events = await new Battle(server, { battleId: overdue }).events();
    expect(events.map(({ command }) => command?.sender)).toContain('timer');
  });
  await new Battle(server, { battleId: quest }).playToClose();
  await eventually(async () => {
    const { battleId, experience } = await ok(server.get(`/v1/characters/${quester}`));
    expect([battleId, experience > 0]).toEqual([null, true]);
  });
  if (golden.unlooted) {
    await eventually(async () => {
      const events = await new Battle(server, { battleId: golden.unlooted }).events();
      expect(events.slice(-2)).toMatchObject([
        { type: 'LootAbandoned', command: { sender: 'timer' } },
        { type: 'BattleClosed' },
      ]);
    });
  }
  // Once ended, each has revealed its seed and is signed.
  for (const { battleId } of (await ok(server.get('/v1/battles'))).battles) {
    await new Battle(server, { battleId }).send({ type: 'abort' });
  }
  expect(await skald(['verify', '--all'], server.env)).toMatchObject({
    code: 0,
    stdout: `${golden.battles} battles checked: ${golden.battles} verified, 0 failed.\n`,
  });
}
