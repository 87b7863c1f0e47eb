import { isIP } from 'node:net';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { suggestName } from '@skald/engine';
import { plainToInstance, Transform } from 'class-transformer';
import { IsIn, IsOptional, Matches, MinLength } from 'class-validator';
import { problemsOf, unknownField } from '../requests/dto';
import { WholeNumber } from '../requests/fields';
import { SetupError } from './setup-error';

const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;

function CommaSeparated(): PropertyDecorator {
  return Transform(({ value }) =>
    String(value)
      .split(',')
      .map((part) => part.trim())
      .filter(Boolean),
  );
}

/** Each field is read from the variable of its name: `apiKey` from `SKALD_API_KEY`. */
export class Settings {
  @WholeNumber({ min: 0, max: 65_535, inText: true })
  readonly port: number = 3000;

  readonly host: string = '127.0.0.1';

  /** The folder for the default store and the generated secret. */
  readonly data: string = './data';

  @IsOptional()
  @Matches(/^(sqlite:.|postgres(ql)?:\/\/|kurrentdb(\+discover)?:\/\/)/, {
    message: 'must be sqlite:<path>, postgres://… or kurrentdb://…',
  })
  readonly store?: string;

  /** A folder to lay over the games' own content. */
  readonly content?: string;

  /** Modules to load beside the shipped games. */
  @CommaSeparated()
  readonly rulesets: readonly string[] = [];

  /** Newest first. */
  @CommaSeparated()
  @MinLength(32, { each: true, message: 'must hold secrets of at least 32 characters, separated by commas' })
  readonly secret: readonly string[] = [];

  /** Public keys to trust beside those that the secrets give. */
  @CommaSeparated()
  @Matches(/^[0-9a-f]{64}$/, {
    each: true,
    message: 'must hold public keys of 64 hex digits, separated by commas',
  })
  readonly trustedKeys: readonly string[] = [];

  @IsOptional()
  @Matches(/^[\x21-\x7e]{16,}$/, {
    message: 'must be at least 16 printable ASCII characters, without spaces',
  })
  readonly apiKey?: string;

  @CommaSeparated()
  @Matches(/^https?:\/\/[a-z0-9.:[\]-]+$/, {
    each: true,
    message: 'must hold origins such as https://game.example, without a path',
  })
  readonly origins: readonly string[] = [];

  /** Requests a second for each token, and for each address that sends none; 0 for no limit. */
  @WholeNumber({ min: 0, max: 1_000_000, inText: true })
  readonly rateLimit: number = 50;

  @WholeNumber({ min: 1, max: 1_000_000, inText: true })
  readonly maxStreams: number = 5000;

  @WholeNumber({ min: 1, max: 1_000_000, inText: true })
  readonly maxStreamsPerToken: number = 1000;

  /** How long the reader of a stream, or of any reply, may take nothing before it is cut off. */
  @WholeNumber({ min: 1, max: 3600, inText: true })
  readonly streamStallSeconds: number = 15;

  /** The budget for live battles, counted as the size of their JSON. */
  @WholeNumber({ min: 1, max: 65_536, inText: true })
  readonly cacheMb: number = 24;

  /** Threads for odds, uploads, and the bots and actions of large battles. With fewer than three, one kind would wait for another. */
  @WholeNumber({ min: 1, max: 256, inText: true })
  readonly workers: number = Math.max(3, availableParallelism() - 1);

  /** One core is left for commands. */
  @WholeNumber({ min: 1, max: 256, inText: true })
  readonly simulationWorkers: number = Math.max(1, availableParallelism() - 1);

  /** Simulations running or waiting on this server. */
  @WholeNumber({ min: 1, max: 1000, inText: true })
  readonly simulationQueue: number = 8;

  /** How long a receiver has to answer. A server that dies holds a webhook up for a little longer. */
  @WholeNumber({ min: 1, max: 300, inText: true })
  readonly webhookTimeoutSeconds: number = 15;

  @IsIn(LOG_LEVELS, { message: `must be one of ${LOG_LEVELS.join(', ')}` })
  readonly logLevel: (typeof LOG_LEVELS)[number] = 'info';

  get storeUrl(): string {
    return this.store ?? `sqlite:${join(this.data, 'skald.db')}`;
  }
}

export type Environment = Readonly<Record<string, string | undefined>>;

/** The field of `Settings` that each variable sets. */
export const VARIABLES: ReadonlyMap<string, string> = new Map(
  Object.keys(new Settings()).map((field) => [variableOf(field), field]),
);

function variableOf(field: string): string {
  return `SKALD_${field.replace(/[A-Z]/g, '_$&').toUpperCase()}`;
}

export function readSettings(environment: Environment): Settings {
  const given = [...VARIABLES].map(([variable, field]) => [field, environment[variable]?.trim()] as const);
  return settingsOf(Object.fromEntries(given), variableOf);
}

/** Reports every bad setting at once, and never repeats a value, which may be a secret. An empty one counts as unset. */
export function settingsOf(fields: object, nameOf: (field: string) => string): Settings {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined && value !== '');
  const known = [...VARIABLES.values()];
  const strangers = given
    .filter(([field]) => !known.includes(field))
    .map(([field]) => unknownField(field, known));
  const settings = plainToInstance(Settings, Object.fromEntries(given));
  const problems = [...problemsOf(settings), ...strangers].map(
    ({ path, message }) => `${nameOf(String(path[0]))} ${message}`,
  );
  if (problems.length > 0) throw new SetupError(problems.join('\n'));
  return settings;
}

/** A line for each `SKALD_` variable that nothing reads, since a mistyped one is otherwise silently ignored. */
export function unknownSettings(environment: Environment): string[] {
  return Object.keys(environment)
    .filter((name) => name.startsWith('SKALD_') && !name.startsWith('SKALD_TEST_') && !VARIABLES.has(name))
    .map((name) => `${name} is not a setting${suggestName(name, VARIABLES.keys())}`);
}

export function isLoopback(host: string): boolean {
  return (
    ['localhost', '::1', '[::1]'].includes(host.toLowerCase()) ||
    (isIP(host) === 4 && host.startsWith('127.'))
  );
}
