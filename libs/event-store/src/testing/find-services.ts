import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startKurrentDbContainer, startPostgresContainer } from './containers';
import { findPostgresBinaries, startLocalPostgres } from './local-postgres';
import { databasesOn, type OwnPostgres } from './postgres-server';
import { dockerRuns, type ServiceSource, type StoreService } from './service';

export function findSqlite(): ServiceSource {
  return {
    description: 'temporary files',
    async start() {
      const folder = mkdtempSync(join(tmpdir(), 'skald-sqlite-'));
      return {
        createStore: async () => `sqlite:${join(folder, randomUUID(), 'skald.db')}`,
        dispose: async () => rmSync(folder, { recursive: true, force: true }),
      };
    },
  };
}

export function findPostgres(): ServiceSource | undefined {
  const url = process.env.SKALD_TEST_POSTGRES_URL;
  return url
    ? { description: 'SKALD_TEST_POSTGRES_URL', start: async () => databasesOn(url) }
    : findOwnPostgres();
}

/** Never the server in SKALD_TEST_POSTGRES_URL, which is not ours to stop. */
export function findOwnPostgres(): ServiceSource<OwnPostgres> | undefined {
  if (dockerRuns()) return { description: 'a container', start: startPostgresContainer };
  const binaries = findPostgresBinaries();
  if (binaries) {
    return { description: `the programs in ${binaries}`, start: () => startLocalPostgres(binaries) };
  }
  return undefined;
}

export function findKurrentDb(): ServiceSource & { readonly real: boolean } {
  const url = process.env.SKALD_TEST_KURRENTDB_URL;
  if (url) {
    const start = async () => namespacesOn({ url, dispose: async () => undefined });
    return { description: 'SKALD_TEST_KURRENTDB_URL', real: true, start };
  }
  if (dockerRuns()) {
    return {
      description: 'a container',
      real: true,
      start: async () => namespacesOn(await startKurrentDbContainer()),
    };
  }
  return {
    description: 'a gRPC test server',
    real: false,
    async start() {
      const { KurrentDbTestServer } = await import('./kurrentdb-test-server');
      return namespacesOn(await KurrentDbTestServer.start());
    },
  };
}

function namespacesOn(server: { readonly url: string; dispose(): Promise<void> }): StoreService {
  const separator = server.url.includes('?') ? '&' : '?';
  return {
    createStore: async () => `${server.url}${separator}namespace=test_${randomUUID().replaceAll('-', '')}`,
    dispose: () => server.dispose(),
  };
}
