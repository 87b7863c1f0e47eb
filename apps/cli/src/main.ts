#!/usr/bin/env node
import { runCommandLine } from './run';

// As in `skald replay … | head`: the reader has all that it wants.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

/** Once all output is written. A read that was abandoned in a silent store would keep the process alive. */
function exit(): void {
  process.stdout.write('', () => process.stderr.write('', () => process.exit()));
}

void runCommandLine(process.argv.slice(2)).then(exit);
