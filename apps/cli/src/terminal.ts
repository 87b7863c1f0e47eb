import { once } from 'node:events';
import { printable } from '@skald/engine';
import { SingleBar } from 'cli-progress';

export const EXIT = { success: 0, failure: 1, usage: 2 } as const;

/** The input cannot be used, and the message says why. */
export class Refused extends Error {}

/** Prints lines that may hold users' text, which must not be able to drive the terminal. */
export function say(...lines: readonly string[]): void {
  process.stdout.write(lines.map((line) => `${printable(line)}\n`).join(''));
}

export function complain(message: string): void {
  process.stderr.write(`skald: ${message.split('\n').map(printable).join('\n')}\n`);
}

export function sayJson(value: unknown): void {
  // JSON escapes only some control characters by itself. The escapes of the rest are valid JSON too.
  say(...JSON.stringify(value, null, 2).split('\n'));
}

/** For long output that is safe to print already. */
export async function pour(pieces: AsyncIterable<string> | Iterable<string>): Promise<void> {
  for await (const piece of pieces) {
    if (!process.stdout.write(piece)) await once(process.stdout, 'drain');
  }
}

/** Runs `work` under a progress bar on standard error, if that is a terminal. A `total` of 0 is an unknown one. */
export async function withProgress<Result>(
  noun: string,
  total: number,
  work: (report: (done: number) => void) => Promise<Result>,
): Promise<Result> {
  const format = total > 0 ? `{bar} {value} of {total} ${noun}, {eta_formatted} left` : `{value} ${noun}`;
  const bar = new SingleBar({ format, stream: process.stderr, clearOnComplete: true });
  bar.start(total, 0);
  try {
    return await work((done) => bar.update(done));
  } finally {
    bar.stop();
  }
}
