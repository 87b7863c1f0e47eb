import { once } from 'node:events';
import { printable } from '@skald/engine';
import { SingleBar } from 'cli-progress';

/** The input cannot be used, and the message says why. */
export class Refused extends Error {
  override readonly name = 'Refused';
}

/** Users' text must not be able to drive the terminal. In JSON, the escapes that this leaves are valid too. */
function printableLines(text: string): string {
  return text.replace(/[^\n]+/g, printable);
}

export function say(...lines: readonly (string | readonly string[])[]): void {
  process.stdout.write(
    lines
      .flat()
      .map((line) => `${printable(line)}\n`)
      .join(''),
  );
}

export function complain(message: string): void {
  process.stderr.write(`skald: ${printableLines(message)}\n`);
}

export function sayJson(value: unknown): void {
  process.stdout.write(`${printableLines(JSON.stringify(value, null, 2))}\n`);
}

/** Prints long output no faster than it is read. */
export async function pour(pieces: AsyncIterable<string> | Iterable<string>): Promise<void> {
  for await (const piece of pieces) {
    if (!process.stdout.write(printableLines(piece))) await once(process.stdout, 'drain');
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
