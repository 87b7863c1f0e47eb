import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { eventually } from '../../libs/event-store/src/testing/eventually';
import { findOwnPostgres } from '../../libs/event-store/src/testing/find-services';
import { times } from '../http';
import { faster, interleave, p50AndP99, rateOf } from '../measure';
import type { Row, Sample } from '../measure';
import { newFolder, startPeer, startSkald } from '../processes';
import { SERVED_HEALTH } from '../skirmish';
import { scriptOf, skirmishWith } from '../tables/script';
import { httpSeat } from '../tables/seats';
import { newBattle } from '../tables/skald-table';
import type { Means } from '../tables/skald-table';
import { BATTLES, load, playOut } from '../tables/table';
import type { Table } from '../tables/table';
import { twinTable } from '../tables/twin-table';

type Skald = Awaited<ReturnType<typeof startSkald>>;

/** Each token is counted against its limit, which no seat reaches. */
const SETTINGS = { SKALD_API_KEY: randomUUID(), SKALD_RATE_LIMIT: '1000000' };
const FIGHT = skirmishWith(SERVED_HEALTH);
const SCRIPT = scriptOf(FIGHT);
const PEER = 'boardgame.io in memory';

async function skaldTable(skald: Skald, means: Means): Promise<Table> {
  return (await newBattle(skald, FIGHT))(means, SCRIPT);
}

/** What a server has left to do would be taken from the next contender's turn. */
function settled({ http }: Skald): Promise<void> {
  return eventually(async () => {
    const { battles } = await http.json('/v1/battles?status=active&limit=1');
    const { uncounted } = await http.json('/v1/reports/balance?practice=true');
    if (battles.length > 0 || uncounted > 0) throw new Error('The read models are behind');
  }, 60_000);
}

function loadSkald(skald: Skald, means: Means, latencies?: number[]): () => Promise<Sample> {
  let isWarm = false;
  return async () => {
    const sample = await load(() => skaldTable(skald, means), isWarm ? latencies : undefined);
    isWarm = true;
    await settled(skald);
    return sample;
  };
}

async function idleTable(url: string): Promise<Table> {
  const { send, close } = await httpSeat({ url, battleId: randomUUID(), token: 'unread' });
  return {
    commands: SCRIPT.length,
    play: (index) => send(SCRIPT[index].body),
    leave: () => Promise.resolve(close() ?? null),
  };
}

export async function measureCommands(): Promise<Row[]> {
  const postgres = await findOwnPostgres()?.start();
  const skald = await startSkald(SETTINGS);
  const onPostgres =
    postgres && (await startSkald({ ...SETTINGS, SKALD_STORE: await postgres.createStore() }));
  const [twin, idle] = [await startPeer('twin-server.ts'), await startPeer('idle-server.ts')];

  const latencies = { socket: [], http: [], twin: [] };
  const results = await interleave({
    socket: loadSkald(skald, 'socket', latencies.socket),
    twin: () => load(() => twinTable(twin), latencies.twin),
    http: loadSkald(skald, 'http', latencies.http),
    idle: () => load(() => idleTable(idle.url)),
    ...(onPostgres && { postgres: loadSkald(onPostgres, 'socket') }),
    following: loadSkald(skald, 'following'),
    twinFollowing: () => load(() => twinTable(twin, true)),
  });
  const alone = await latenciesAlone({
    socket: () => skaldTable(skald, 'socket'),
    http: () => skaldTable(skald, 'http'),
    twin: () => twinTable(twin),
    ...(onPostgres && { postgres: () => skaldTable(onPostgres, 'socket') }),
  });
  for (const one of [skald, onPostgres, twin, idle]) await one?.stop();
  await postgres?.dispose();

  const onFiles = await startPeer('twin-server.ts', newFolder());
  const flatFile = await load(() => twinTable(onFiles));
  await onFiles.stop();

  const missing = { value: 'no PostgreSQL here' };
  const ofPostgres = 'The same over the socket, PostgreSQL';
  return [
    faster('Durable commands over the socket, SQLite', results.socket, PEER, results.twin, 1.5),
    faster('The same over HTTP', results.http, PEER, results.twin, 1),
    results.postgres
      ? faster(ofPostgres, results.postgres, PEER, results.twin, 1)
      : { measure: ofPostgres, ...missing },
    faster('The same over HTTP', results.http, 'a Nest route that only validates', results.idle, 0.5),
    faster('The same over HTTP', results.http, 'boardgame.io on FlatFile', flatFile),
    faster('Over the socket, with both seats following', results.following, PEER, results.twinFollowing),
    {
      measure: 'Latency of 64 over the socket, p50 and p99',
      value: p50AndP99(latencies.socket),
      against: `${PEER}: ${p50AndP99(latencies.twin)}`,
    },
    { measure: 'The same over HTTP', value: p50AndP99(latencies.http) },
    {
      measure: 'Latency of one alone, over the socket',
      value: p50AndP99(alone.socket),
      against: `${PEER}: ${p50AndP99(alone.twin)}`,
    },
    { measure: 'The same over HTTP', value: p50AndP99(alone.http) },
    { measure: ofPostgres, ...(alone.postgres ? { value: p50AndP99(alone.postgres) } : missing) },
    { measure: 'Bytes stored for an event: store, read models', value: bytesPerEvent(skald.data) },
  ];
}

/** Of each command of five fights, one at a time, on a server that has nothing else to do. */
async function latenciesAlone(
  openers: Record<string, () => Promise<Table>>,
): Promise<Record<string, number[]>> {
  const latencies: Record<string, number[]> = {};
  for (let fight = 0; fight < 5; fight++) {
    for (const [name, open] of Object.entries(openers)) {
      const table = await open();
      await playOut(table, (latencies[name] ??= []));
      await table.leave();
    }
  }
  return latencies;
}

function bytesPerEvent(data: string): string {
  const [store, views] = ['skald.db', 'skald.views.db'].map((file) => new Database(join(data, file)));
  const count = (db: Database.Database, rows: string) =>
    db.prepare(`SELECT count(${rows}`).pluck().get() as number;
  if (count(views, 'DISTINCT battle_id) FROM battle_snapshots') < count(views, '*) FROM battles')) {
    throw new Error('A fight did not pass a snapshot');
  }
  const events = count(store, '*) FROM events');
  return [store, views].map((db) => Math.round(statSync(db.close().name).size / events)).join(', ');
}

const OLD_EVENTS = 5000;
/** Short of a first snapshot in a new battle. Old ones meet theirs at the same rate as ever. */
const STRETCH = 180;
const TURNS = 6;

export async function measureOldBattles(): Promise<Row[]> {
  const encounter = skirmishWith(100_000);
  const script = scriptOf(encounter, OLD_EVENTS + TURNS * 2 * STRETCH);
  const skald = await startSkald(SETTINGS);
  const newBattles = () => times(BATTLES, () => newBattle(skald, encounter));
  const play = async (battles: Awaited<ReturnType<typeof newBattles>>, from: number, count: number) => {
    const tables = await times(BATTLES, (i) => battles[i]('socket', script.slice(from, from + count)));
    const sample = await rateOf(async () => {
      await times(BATTLES, (i) => playOut(tables[i]));
      // Each answer's version has been held to the kernel's.
      return { count: BATTLES * count, outcome: null };
    });
    await times(BATTLES, (i) => tables[i].leave());
    return sample;
  };

  const aged = await newBattles();
  let played = script.findIndex(({ version }) => version > OLD_EVENTS) + 1;
  await play(aged, 0, played);
  const { old, young } = await interleave(
    {
      old: () => play(aged, (played += STRETCH) - STRETCH, STRETCH),
      young: async () => play(await newBattles(), 0, STRETCH),
    },
    TURNS * 2 - 1,
  );
  await skald.stop();
  return [
    faster('Commands in battles past 5,000 events', { value: old.value }, 'in new battles', young, 0.9),
  ];
}
