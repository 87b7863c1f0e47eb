import { eventually, queryPostgres } from '@skald/event-store/testing';
import { ok, Server } from './server';
import type { Reply } from './server';
import { skald } from './skald';
import type { Env } from './skald';

export const SECRET = 'the-secret-that-these-test-servers-share';
export const API_KEY = 'the-key-of-the-test-operator';

export function settingsFor(store: string, more: Env = {}): Env {
  return { SKALD_STORE: store, SKALD_SECRET: SECRET, SKALD_API_KEY: API_KEY, ...more };
}

/** A server for each URL, all started at the same moment. */
export function startServers(...stores: string[]): Promise<Server[]> {
  return Promise.all(stores.map((store) => Server.start(settingsFor(store))));
}

/** Makes all the calls at once. */
export function times<Result>(count: number, call: (index: number) => Promise<Result>): Promise<Result[]> {
  return Promise.all(Array.from({ length: count }, (_, index) => call(index)));
}

/** A reply's status, with its code if it is a problem. */
export function outcomeOf({ status, body }: Reply): string {
  return status < 400 ? String(status) : `${status} ${body?.code}`;
}

export function tally(replies: Reply[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const outcome of replies.map(outcomeOf)) counts[outcome] = (counts[outcome] ?? 0) + 1;
  return counts;
}

/** The sum of the samples that start with `series`, which is a metric's name and perhaps its first labels. */
export async function metric(server: Server, series: string): Promise<number> {
  const { status, text } = await server.get('/metrics');
  if (status !== 200) throw new Error(`The metrics cannot be read: ${text}`);
  const samples = text.split('\n').filter((line) => line.startsWith(series));
  return samples.reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
}

export async function newCharacter(server: Server): Promise<string> {
  return (await ok(server.post('/v1/characters', { name: 'Ayla', classId: 'warrior' }))).characterId;
}

/** Waits until every event in a PostgreSQL store is projected, every reward settled and every ended battle counted. */
export function caughtUp(store: string, patienceMs?: number): Promise<void> {
  return eventually(async () => {
    const [{ events, rewards, battles }] = await queryPostgres(
      store,
      `select (select max(position) from events) - (select position::bigint from checkpoint) as events,
              (select count(*) from pending_rewards) as rewards,
              (select count(*) from uncounted where wake_at < (extract(epoch from now()) + 60) * 1000) as battles`,
    );
    if (events !== '0' || rewards !== '0' || battles !== '0') {
      throw new Error(`Behind by ${events} events, ${rewards} rewards and ${battles} battles to count`);
    }
  }, patienceMs);
}

/** The row count and a digest of each projected table of a PostgreSQL store. */
export async function projectionsOf(store: string): Promise<Record<string, unknown>> {
  const sources = {
    // Its count of events has those that were truncated later.
    checkpoint: '(select position, last_digest from checkpoint)',
    // A running battle is counted only when a report asks.
    report_totals: '(select * from report_totals where ended = 1)',
  };
  const tables = [
    'battles',
    'battle_tags',
    'feed',
    'feed_streams',
    'characters',
    'simulations',
    'mentions',
    'webhooks',
  ];
  const digests = [...Object.keys(sources), ...tables].map(
    (table) =>
      `(select count(*) || ' rows, ' || sum(hashtextextended(r::text, 0)) from ${sources[table] ?? table} r) as ${table}`,
  );
  return (await queryPostgres(store, `select ${digests.join(', ')}`))[0];
}

export async function rebuildProjections(store: string): Promise<void> {
  const { code, stderr } = await skald(['projections', 'rebuild'], settingsFor(store));
  if (code !== 0) throw new Error(`The rebuild failed: ${stderr}`);
}
