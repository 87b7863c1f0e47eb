import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { eventually } from './eventually';
import { freePort } from './loopback';
import { databasesOn, type OwnPostgres, queryPostgres } from './postgres-server';

// The images that docker-compose.yml runs.
const POSTGRES_IMAGE = 'postgres:17';
const KURRENTDB_IMAGE = 'kurrentplatform/kurrentdb:26.0.3';

export async function startPostgresContainer(): Promise<OwnPostgres> {
  const { PostgreSqlContainer } = await import('@testcontainers/postgresql');
  const container = await new PostgreSqlContainer(POSTGRES_IMAGE)
    // A port that Docker chose would change at each restart.
    .withExposedPorts({ container: 5432, host: await freePort() })
    .start();
  const url = container.getConnectionUri();
  const docker = (...args: string[]) => promisify(execFile)('docker', [...args, container.getId()]);
  const stopWith = async (signal: string) => {
    await docker('kill', '--signal', signal);
    await docker('wait');
  };
  return {
    createStore: databasesOn(url).createStore,
    stop: () => stopWith('INT'),
    crash: () => stopWith('QUIT'),
    async start() {
      await docker('start');
      await eventually(() => queryPostgres(url, 'select 1'));
    },
    async dispose() {
      await container.stop();
    },
  };
}

export async function startKurrentDbContainer(): Promise<{ url: string; dispose(): Promise<void> }> {
  const { GenericContainer, Wait } = await import('testcontainers');
  const container = await new GenericContainer(KURRENTDB_IMAGE)
    .withEnvironment({
      KURRENTDB_INSECURE: 'true',
      KURRENTDB_CLUSTER_SIZE: '1',
      KURRENTDB_NODE_PORT: '2113',
      KURRENTDB_MAX_APPEND_SIZE: '9437184',
    })
    .withExposedPorts(2113)
    .withWaitStrategy(Wait.forHttp('/health/live', 2113).forStatusCodeMatching((status) => status < 300))
    .withStartupTimeout(120_000)
    .start();
  return {
    url: `kurrentdb://${container.getHost()}:${container.getMappedPort(2113)}?tls=false`,
    async dispose() {
      await container.stop();
    },
  };
}
