import { times } from '../http';
import { rateOf } from '../measure';
import type { Sample } from '../measure';

/** One battle with its players connected, on any server and by any means. */
export interface Table {
  readonly commands: number;
  /** Sends one of the battle's commands from its team's seat, and waits for the answer. */
  play(index: number): Promise<unknown>;
  /** Hangs up, and gives the state that the server has come to. */
  leave(): Promise<unknown>;
}

export const BATTLES = 64;

/** Each battle sends its next command when the last is answered. */
export async function playOut({ commands, play }: Table, latencies?: number[]): Promise<void> {
  for (let index = 0; index < commands; index++) {
    const began = performance.now();
    await play(index);
    latencies?.push(performance.now() - began);
  }
}

/**
 * Commands a second, with `BATTLES` under way at all times. Each is followed by another, so that what a server does
 * once a fight is over is timed too. Creating battles and connecting are not.
 */
export async function load(open: () => Promise<Table>, latencies?: number[]): Promise<Sample> {
  const pairs = await times(BATTLES, () => times(2, open));
  const tables = pairs.flat();
  const { value } = await rateOf(async () => {
    await times(BATTLES, async (i) => {
      for (const table of pairs[i]) await playOut(table, latencies);
    });
    return { count: tables.reduce((sum, { commands }) => sum + commands, 0), outcome: null };
  });
  const outcomes = await times(tables.length, async (i) => JSON.stringify(await tables[i].leave()));
  if (new Set(outcomes).size > 1) throw new Error('The same fight came to different outcomes');
  return { value, outcome: JSON.parse(outcomes[0]) };
}
