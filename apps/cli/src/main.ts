#!/usr/bin/env node
import { SkaldError } from '@skald/client';
import { UnknownRules } from '@skald/engine';
import { StoreUnavailable } from '@skald/event-store';
import { Problem, SetupError, SKALD_VERSION } from '@skald/server';
import { Command, CommanderError } from 'commander';
import { addArmy } from './commands/army';
import { addContent } from './commands/content';
import { addDemo } from './commands/demo';
import { addExport } from './commands/export';
import { addImport } from './commands/import';
import { addOdds } from './commands/odds';
import { addProjections } from './commands/projections';
import { addReplay } from './commands/replay';
import { addServe } from './commands/serve';
import { addSimulate } from './commands/simulate';
import { addVerify } from './commands/verify';
import { complain, EXIT, Refused } from './terminal';

/** Errors whose message says all. Any other is a fault in Skald, and keeps its stack trace. */
const EXPLAINED = [Refused, Problem, SetupError, SkaldError, StoreUnavailable, UnknownRules];

const skald = new Command('skald')
  .description('An event-sourced combat backend for turn-based games')
  .version(SKALD_VERSION)
  .enablePositionalOptions()
  .showHelpAfterError('(add --help for usage)')
  .exitOverride();

for (const add of [
  addServe,
  addDemo,
  addReplay,
  addVerify,
  addExport,
  addImport,
  addContent,
  addArmy,
  addOdds,
  addSimulate,
  addProjections,
]) {
  add(skald);
}

// As in `skald replay … | head`: the reader has all that it wants.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

function explain(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.success : EXIT.usage;
    return;
  }
  if (!EXPLAINED.some((explained) => error instanceof explained)) throw error;
  complain((error as Error).message);
  process.exitCode = EXIT.failure;
}

/** Once all output is written. A read that was abandoned in a silent store would keep the process alive. */
function exit(): void {
  process.stdout.write('', () => process.stderr.write('', () => process.exit()));
}

void skald.parseAsync().catch(explain).then(exit);
