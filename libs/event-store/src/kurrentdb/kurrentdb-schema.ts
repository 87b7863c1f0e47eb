import { SchemaTooNew, StoreMisconfigured } from '../errors';
import type { KurrentDbConnection } from './kurrentdb-connection';
import type { LogRecord } from './kurrentdb-records';

/** The layout of streams and records. The schema stream has one event for each version that the store has had. */
const SCHEMA_VERSION = 1;
const SCHEMA_EVENT = 'SkaldSchemaAdopted';

export function streamPrefix(namespace: string): string {
  return `${namespace}.`;
}

/** No stream of the store's users can have this name, since theirs never start with `$`. */
export function schemaStream(namespace: string): string {
  return `${streamPrefix(namespace)}$schema`;
}

/** Returns the store's first record, written now if need be. Its id tells this store from any other. */
export async function establish(connection: KurrentDbConnection): Promise<LogRecord> {
  const { namespace, label } = connection.url;
  const stream = schemaStream(namespace);
  const readVersions = (): Promise<LogRecord[]> => connection.read(stream, 0, Number.MAX_SAFE_INTEGER);

  let versions = await readVersions();
  if (versions.length === 0) {
    // A conflict means that another server got there first, which is as good.
    await connection.append(stream, 0, [{ type: SCHEMA_EVENT, data: `{"version":${SCHEMA_VERSION}}` }]);
    versions = await readVersions();
  }
  const [first] = versions;
  if (first?.event.type !== SCHEMA_EVENT) {
    throw new StoreMisconfigured(`the namespace ${namespace} of ${label} is not a Skald store`);
  }
  if (versions.length > SCHEMA_VERSION) throw new SchemaTooNew(label, versions.length, SCHEMA_VERSION);
  return first;
}
