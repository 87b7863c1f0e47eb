import { codeOf } from './error-code';
import { StoreUnavailable } from './errors';

/** By SQLite's result codes and PostgreSQL's SQLSTATEs. */
const CAUSES: readonly (readonly [RegExp, string])[] = [
  [/^(SQLITE_FULL|53100)/, 'the disk is full'],
  [/^(SQLITE_IOERR|58)/, 'the disk is failing or full'],
  [/^(SQLITE_BUSY|SQLITE_PROTOCOL|55P03)/, 'another process holds a lock'],
  [/^57014/, 'a statement timed out, most likely waiting for a lock'],
  [/^(SQLITE_READONLY|25006)/, 'the database is read-only'],
  [/^SQLITE_CORRUPT/, 'the database is damaged'],
  [/^53300/, 'the database has no connection to spare'],
  [/^(28|42501)/, 'the database denies access'],
];

/** Why a call to a store or its read models failed, for anyone to read: it names no host, user or path. */
export function causeOf(error: unknown): string {
  const isOutage = error instanceof StoreUnavailable;
  const code = codeOf(isOutage ? error.cause : error);
  const known = CAUSES.find(([pattern]) => pattern.test(code))?.[1];
  return (
    known ??
    (isOutage ? 'the database cannot be reached' : "an unexpected error, which is in the server's log")
  );
}
