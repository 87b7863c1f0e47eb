import { Kysely, PostgresDriver, PostgresIntrospector, PostgresQueryCompiler } from 'kysely';
import { codeOf, messageOf } from '../error-code';
import { StoreMisconfigured, StoreUnavailable } from '../errors';
import type { Storage } from '../event-store';
import { GuardedDriver } from '../guarded-driver';
import { sweepAbandonedSessions } from './abandoned-sessions';
import { PostgresEventStore } from './postgres-event-store';
import { PostgresPool, type PostgresTarget } from './postgres-pool';
import { migrate } from './postgres-schema';
import { tlsHintFor } from './tls-problems';
import { WaitingAdapter, waitingForLocks } from './waiting-for-locks';

const READ_MODEL_CONNECTIONS = 4;

/** SQLSTATEs: a refused login, no such database or schema, no privilege, a name that something else has taken. */
const MISCONFIGURED = /^(28|3D|3F|42)/;

export async function openPostgres(url: string, warn: (message: string) => void): Promise<Storage> {
  const target = targetOf(await import('pg'), url);
  const connections = new PostgresPool(target, READ_MODEL_CONNECTIONS);
  const readModels = new Kysely<unknown>({
    dialect: {
      createDriver: () =>
        new GuardedDriver(new PostgresDriver({ pool: connections.pool }), (call) => connections.guard(call)),
      createAdapter: () => new WaitingAdapter(),
      createQueryCompiler: () => new PostgresQueryCompiler(),
      createIntrospector: (db) => new PostgresIntrospector(db),
    },
  });

  // It never waits for a lock, so it can always end the session that holds one.
  const listener = new PostgresPool(target, 1);
  const events = new PostgresEventStore(target, listener);
  const stopSweeping = sweepAbandonedSessions(listener, warn);
  const close = async (): Promise<void> => {
    stopSweeping();
    await Promise.all([events.close(), listener.close(), connections.close()]);
  };

  try {
    await waitingForLocks(() => migrate(readModels, target.label));
  } catch (error) {
    await close();
    const cause = error instanceof StoreUnavailable ? error.cause : error;
    const hint = tlsHintFor(cause);
    if (hint !== undefined) {
      throw new StoreMisconfigured(`TLS to ${target.label} failed: ${messageOf(cause)}. ${hint}`, { cause });
    }
    if (!MISCONFIGURED.test(codeOf(cause))) throw error;
    throw new StoreMisconfigured(`${target.label} cannot hold a Skald store: ${messageOf(cause)}`, { cause });
  }
  return { events, readModels, close };
}

function targetOf(driver: PostgresTarget['driver'], url: string): PostgresTarget {
  const malformed = new StoreMisconfigured(
    'a PostgreSQL store URL is postgres://user:password@host:port/database, with any @ / ? or # in a value percent-encoded',
  );
  // Part of such a password would be taken for the host or the database, and be quoted in messages.
  if (/^\w+:\/\/.*[/?#].*@/s.test(url)) throw malformed;
  try {
    const { host, port, database = '' } = new driver.Client({ connectionString: url });
    return { driver, url, label: `PostgreSQL at ${host}:${port}/${database}` };
  } catch (error) {
    // The driver reads the certificate files that the URL names. Its other errors may quote the URL.
    if (!/^E(NOENT|ACCES|ISDIR)$/.test(codeOf(error))) throw malformed;
    throw new StoreMisconfigured(`the store URL names a file that cannot be read: ${messageOf(error)}`);
  }
}
