import { deepStrictEqual } from 'node:assert';
import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { io } from 'socket.io-client';
import { findOwnPostgres } from '../../libs/event-store/src/testing/find-services';
import { times } from '../http';
import type { Http } from '../http';
import { faster, interleave, millisecondsOf, p50AndP99, perSecond, rateOf } from '../measure';
import type { Row, Sample } from '../measure';
import { playTwin } from '../peers/twin';
import { skirmishBodies } from '../play-skirmish';
import { newFolder, startPeer, startSkald } from '../processes';
import { SKIRMISH } from '../skirmish';

const BATTLES = 64;
const SEED = 'bench';
/** Each battle gets the first commands of one whole fight. The slow store gets fewer, to keep the run short. */
const COMMANDS = 120;
const FLAT_FILE_COMMANDS = 30;

const bodies = skirmishBodies(SEED);
const twinActions: { type: string; payload: { type: string; args: object[]; playerID: string } }[] = [];
playTwin(SEED, (order, playerID) =>
  twinActions.push({ type: 'MAKE_MOVE', payload: { type: order.type, args: [order], playerID } }),
);

/** Each battle sends its next command when the last is answered. */
function load(http: Http, paths: string[], latencies: number[] = []): Promise<Sample> {
  return rateOf(async () => {
    await times(BATTLES, async (i) => {
      for (let sent = 0; sent < COMMANDS; sent++) {
        latencies.push(await millisecondsOf(() => http.text(`${paths[i]}/commands`, bodies[sent])));
      }
    });
    return { count: BATTLES * COMMANDS, outcome: null };
  });
}

async function loadSkald(http: Http, latencies?: number[]): Promise<Sample> {
  const paths = await times(BATTLES, () => http.create({ ...SKIRMISH, seed: SEED }));
  const { value } = await load(http, paths, latencies);
  const states = await times(BATTLES, async (i) => (await http.json(paths[i])).state);
  for (const state of states) deepStrictEqual(state, states[0]);
  return { value, outcome: states[0] };
}

async function loadTwin(url: string, commands: number): Promise<Sample> {
  const matches = await times(BATTLES, async () => {
    const socket = io(`${url}/skirmish`, { transports: ['websocket'], forceNew: true });
    const id = randomUUID();
    await new Promise((resolve) => socket.once('sync', resolve).emit('sync', id, '0', undefined, 2));
    return { socket, id };
  });
  const sample = await rateOf(async () => {
    const outcome = await times(BATTLES, async (i) => {
      const { socket, id } = matches[i];
      let state;
      for (const [stateId, action] of twinActions.slice(0, commands).entries()) {
        state = await new Promise((resolve) =>
          socket
            .once('update', (_, next) => resolve(next))
            .emit('update', action, stateId, id, action.payload.playerID),
        );
      }
      return state.G;
    });
    return { count: BATTLES * commands, outcome };
  });
  for (const { socket } of matches) socket.close();
  return sample;
}

export async function measureCommands(): Promise<Row[]> {
  if (Math.min(bodies.length, twinActions.length) < COMMANDS) throw new Error('The skirmish is too short');
  const postgres = await findOwnPostgres()?.start();
  const skald = await startSkald();
  const onPostgres = postgres && (await startSkald({ SKALD_STORE: await postgres.createStore() }));
  const peers = [
    await startPeer('twin-server.ts', SEED),
    await startPeer('twin-server.ts', SEED, newFolder()),
    await startPeer('idle-server.ts'),
  ];

  const latencies: number[] = [];
  const results = await interleave({
    sqlite: () => loadSkald(skald.http, latencies),
    memory: () => loadTwin(peers[0].url, COMMANDS),
    flatFile: () => loadTwin(peers[1].url, FLAT_FILE_COMMANDS),
    idle: () => load(peers[2].http, Array(BATTLES).fill('/v1/battles/1')),
    ...(onPostgres && { postgres: () => loadSkald(onPostgres.http) }),
  });
  for (const one of [skald, onPostgres, ...peers]) await one?.stop();
  await postgres?.dispose();

  const warm = latencies.slice(BATTLES * COMMANDS);
  const measure = 'Durable commands over HTTP, SQLite';
  return [
    faster(measure, results.sqlite, 'boardgame.io in memory', results.memory, 1.2),
    faster(measure, results.sqlite, 'boardgame.io on FlatFile', results.flatFile, 7),
    faster(measure, results.sqlite, 'a Nest route that only validates', results.idle, 0.5),
    {
      measure: 'Their latency, p50 and p99',
      value: p50AndP99(warm),
    },
    {
      measure: 'Durable commands over HTTP, PostgreSQL',
      value: results.postgres ? perSecond(results.postgres.value) : 'no PostgreSQL here',
      checksum: results.postgres?.checksum,
    },
    { measure: 'Bytes stored for an event: store, read models', value: bytesPerEvent(skald.data) },
  ];
}

function bytesPerEvent(data: string): string {
  const db = new Database(join(data, 'skald.db'));
  const events = db.prepare('SELECT count(*) FROM events').pluck().get() as number;
  db.close();
  return ['skald.db', 'skald.views.db']
    .map((file) => Math.round(statSync(join(data, file)).size / events))
    .join(', ');
}
