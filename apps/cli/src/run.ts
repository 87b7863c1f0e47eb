import { CommanderError } from 'commander';
import { EXIT } from './exit-codes';
import { createProgram } from './program';

/**
 * Errors whose message says all. Any other is a fault in Skald, and keeps its stack trace. They go by name, since
 * importing their classes would load what the command may not need.
 */
const EXPLAINED = [
  'Refused',
  'ArchiveUnwritable',
  'Rejection',
  'BrokenLaw',
  'SetupError',
  'SkaldError',
  'StoreUnavailable',
  'UnknownRules',
];

/** Runs one command, and leaves its outcome in `process.exitCode`. */
export async function runCommandLine(args: readonly string[]): Promise<void> {
  try {
    await createProgram().parseAsync(args, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? EXIT.success : EXIT.usage;
      return;
    }
    if (!(error instanceof Error) || !EXPLAINED.includes(error.name)) throw error;
    (await import('./terminal.ts')).complain(error.message + whereThrown(error));
    process.exitCode = EXIT.failure;
  }
}

/** A game's author needs to know which of its lines threw. */
function whereThrown({ name, cause }: Error): string {
  const frames =
    name === 'BrokenLaw' && cause instanceof Error ? cause.stack?.match(/\n +at .*/g) : undefined;
  return frames?.slice(0, 5).join('') ?? '';
}
