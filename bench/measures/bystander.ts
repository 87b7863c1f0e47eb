import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { times } from '../http';
import type { Http } from '../http';
import { milliseconds, quantile } from '../measure';
import type { Row } from '../measure';
import { duel, NUISANCES } from '../nuisances';
import { startSkald } from '../processes';

const BATTLES = 10;
const EVERY_MS = 20;
const SECONDS = 20;
/** Within 5 times the idle p99, or 50 ms. */
const TARGET = { atMost: 5 };
const LEAST_IDLE_MS = 10;

/** A bystander's commands, on a server that is idle and then on the same one under each nuisance. */
export async function measureBystander(): Promise<Row[]> {
  const rows = [];
  for (const [name, prepare] of Object.entries(NUISANCES)) {
    const server = await startSkald({ SKALD_API_KEY: 'the-key-of-the-benchmark' });
    const play = await bystanderOn(server.http);
    const begin = await prepare(server);
    await play(2);
    const idle = quantile(await play(SECONDS / 2), 0.99);

    const stop = new AbortController();
    setMaxListeners(0, stop.signal);
    const [delays, done] = await Promise.all([play(SECONDS).finally(() => stop.abort()), begin(stop.signal)]);
    await server.stop();

    const p99 = quantile(delays, 0.99);
    rows.push({
      measure: `A bystander's command, p99 and worst, ${name} (${done})`,
      value: `${milliseconds(p99)}, ${milliseconds(Math.max(...delays))}`,
      against: `idle: ${milliseconds(idle)}${idle < LEAST_IDLE_MS ? `, taken as ${LEAST_IDLE_MS}` : ''}`,
      ratio: p99 / Math.max(idle, LEAST_IDLE_MS),
      target: TARGET,
    });
  }
  return rows;
}

/** Each command is timed from when it was due, answered or not, so that a stall counts for all that it holds up. */
async function bystanderOn(http: Http): Promise<(seconds: number) => Promise<number[]>> {
  const battles = await times(BATTLES, async () => ({
    path: await http.create(duel()),
    turns: 0,
    last: Promise.resolve(0),
  }));
  return async (seconds) => {
    const began = performance.now();
    const delays = [];
    for (let count = 0; count * EVERY_MS < seconds * 1000; count++) {
      const due = began + count * EVERY_MS;
      await sleep(due - performance.now());
      const battle = battles[count % BATTLES];
      const command = { type: 'end-turn', actorId: battle.turns++ % 2 ? 'b' : 'a' };
      battle.last = battle.last
        .then(() => http.json(`${battle.path}/commands`, command))
        .then(() => performance.now() - due);
      delays.push(battle.last);
    }
    return Promise.all(delays);
  };
}
