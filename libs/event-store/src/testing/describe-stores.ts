import { findKurrentDb, findOwnPostgres, findPostgres, findSqlite } from './find-services';
import type { OwnPostgres } from './postgres-server';
import type { ServiceSource, StoreService } from './service';

/** Returns the URL of a new, empty store. Call it in a test or a hook. */
export type CreateStore = () => Promise<string>;

export type StoreKind = 'SQLite' | 'PostgreSQL' | 'KurrentDB';

type StoreSuite = (createStore: CreateStore, kind: StoreKind) => void;

/** Long enough to pull an image. */
const START_TIMEOUT_MS = 300_000;

export function describeEachStore(name: string, suite: StoreSuite): void {
  describeSqlite(name, suite);
  describePostgres(name, suite);
  describeKurrentDb(name, suite);
}

function describeSqlite(name: string, suite: StoreSuite): void {
  describeStore(name, 'SQLite', findSqlite(), suite);
}

export function describePostgres(name: string, suite: StoreSuite): void {
  describeStore(name, 'PostgreSQL', findPostgres(), suite);
}

/** The test server runs in this process, so a child process that uses it must not be awaited with `spawnSync`. */
export function describeKurrentDb(name: string, suite: StoreSuite): void {
  describeStore(name, 'KurrentDB', findKurrentDb(), suite);
}

/** The suite's tests share one server, so each must leave it running. */
export function describeOwnPostgres(name: string, suite: (postgres: () => OwnPostgres) => void): void {
  describeService(`${name} on a PostgreSQL of its own`, findOwnPostgres(), suite);
}

function describeStore(name: string, kind: StoreKind, source: ServiceSource | undefined, suite: StoreSuite) {
  describeService(`${name} on ${kind}`, source, (service) => suite(() => service().createStore(), kind));
}

function describeService<Service extends StoreService>(
  title: string,
  source: ServiceSource<Service> | undefined,
  suite: (service: () => Service) => void,
): void {
  if (!source && process.env.SKALD_TEST_REQUIRE_POSTGRES) {
    throw new Error(`SKALD_TEST_REQUIRE_POSTGRES is set, and there is no PostgreSQL for "${title}"`);
  }
  (source ? describe : describe.skip)(title, () => {
    let service: Service | undefined;
    beforeAll(async () => {
      service = await source?.start();
    }, START_TIMEOUT_MS);
    suite(() => {
      if (!service) throw new Error('the service runs only during tests and hooks');
      return service;
    });
    // Declared last, so that the suite's own hooks close their connections first.
    afterAll(() => service?.dispose());
  });
}
