import { once } from 'node:events';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { unknownSettings } from '@skald/server';
import { destination, pino, stdTimeFunctions } from 'pino';
import type { DestinationStream } from 'pino';
import type { SettingOptions } from '../flags';
import { serve, settingsFrom } from '../store';

const LOG_PATIENCE_MS = 2000;

export async function run(options: SettingOptions): Promise<void> {
  const settings = settingsFrom(options);
  // On a large machine V8 lets garbage reach three times the live heap. This takes 100 MB less.
  setFlagsFromString('--heap-growing-percent=50');
  // After a burst V8 would take a command's objects for long-lived, for good. This halves what full collections have to clear.
  setFlagsFromString('--no-allocation-site-pretenuring');
  // Buffered and bounded: a slow reader of the log loses lines, rather than holding up commands or filling memory.
  const output = destination({
    sync: false,
    minLength: 32 * 1024,
    maxWrite: 64 * 1024,
    maxLength: 16 * 1024 * 1024,
    periodicFlush: 100,
  });
  output.on('error', () => undefined);
  const formatters = { level: (level: string) => ({ level }) };
  const logger = pino(
    { level: settings.logLevel, timestamp: stdTimeFunctions.isoTime, base: { pid: process.pid }, formatters },
    gathering(output),
  );
  for (const warning of unknownSettings(process.env)) logger.warn(warning);

  const server = await serve(settings, logger);
  const stopping = new Promise<string>((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve));
  logger.info({ url: server.url }, `Skald is listening at ${server.url}`);

  logger.info({ signal: await stopping }, 'Stopping');
  await server.stop();
  logger.info('Stopped');
  await nextTurn();
  await flush(output);
}

/** Hands on a turn's lines together. At each write the destination measures all that it holds, which is up to 64 KiB. */
function gathering(output: DestinationStream): DestinationStream {
  const lines: string[] = [];
  const handOn = (): void => {
    if (lines.length > 0) output.write(lines.splice(0).join(''));
  };
  // Ahead of pino's own last flush.
  process.prependListener('exit', handOn);
  return {
    write(line): void {
      if (lines.push(line) === 1) setImmediate(handOn);
    },
  };
}

/** Gives up on a log that nobody reads, or that cannot be written: exiting would wait for it for ever. */
async function flush(output: ReturnType<typeof destination>): Promise<void> {
  const drained = once(output, 'drain').then(
    () => true,
    () => false,
  );
  output.flush();
  if (!(await Promise.race([drained, sleep(LOG_PATIENCE_MS, false)]))) output.destroy();
}
