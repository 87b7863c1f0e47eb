import { EventEmitter, once } from 'node:events';
import { get } from 'node:http';
import type { IncomingMessage } from 'node:http';
import { times } from '../http';
import { millisecondsOf, p50AndP99 } from '../measure';
import type { Row } from '../measure';
import { skirmishBodies } from '../play-skirmish';
import { startSkald } from '../processes';
import { SKIRMISH } from '../skirmish';

const STREAMS = 1000;
const COMMANDS = 100;

/** From sending a command until the last of the streams has its last event. */
export async function measureStreams(): Promise<Row[]> {
  const bodies = skirmishBodies('bench');
  const { url, http, stop } = await startSkald();
  const path = await http.create({ ...SKIRMISH, seed: 'bench' });

  const arrivals = new EventEmitter();
  const counts = new Map<number, number>();
  const streams = await times(STREAMS, async () => {
    const response = await new Promise<IncomingMessage>((resolve, reject) =>
      get(`${url}${path}/stream`, resolve).on('error', reject),
    );
    let unread = '';
    return response.setEncoding('utf8').on('data', (piece) => {
      const messages = (unread + piece).split('\n\n');
      unread = messages.pop()!;
      for (const version of messages
        .map((message) => parseInt(message.slice('id: '.length)))
        .filter(Boolean)) {
        counts.set(version, (counts.get(version) ?? 0) + 1);
        if (counts.get(version) === STREAMS) arrivals.emit(String(version));
      }
    });
  });

  const delays = [];
  for (const body of bodies.slice(0, COMMANDS)) {
    delays.push(
      await millisecondsOf(async () => {
        const { version } = JSON.parse(await http.text(`${path}/commands`, body));
        if (counts.get(version) !== STREAMS) {
          await once(arrivals, String(version), { signal: AbortSignal.timeout(30_000) });
        }
      }),
    );
  }
  if ([...counts.values()].some((count) => count !== STREAMS)) {
    throw new Error('An event was skipped or repeated');
  }
  for (const stream of streams) stream.destroy();
  await stop();
  return [
    {
      measure: 'A command delivered to 1,000 open streams, p50 and p99',
      value: p50AndP99(delays),
    },
  ];
}
