import { SchemaTooNew, StoreMisconfigured } from '../errors';
import type { KurrentDbConnection } from './kurrentdb-connection';
import type { LogRecord } from './kurrentdb-records';

/** The layout of streams and records. The schema stream has one event for each version that the store has had. */
const SCHEMA_VERSION = 2;
const SCHEMA_EVENT = 'SkaldSchemaAdopted';

export interface Schema {
  /** The store's first record. Its id tells this store from any other. */
  readonly origin: LogRecord;
  /** The record that adopted version 2. */
  readonly upgrade: LogRecord;
  /** Whether it ever had version 1, and so may have events before `upgrade`. */
  readonly wasUpgraded: boolean;
}

export function streamPrefix(namespace: string): string {
  return `${namespace}.`;
}

/** Creates or upgrades the store. The adapter's own streams have a `$`, which none of its users' can start with. */
export async function establish(connection: KurrentDbConnection): Promise<Schema> {
  const { namespace, label } = connection.url;
  const stream = `${streamPrefix(namespace)}$schema`;
  const adoption = { type: SCHEMA_EVENT, data: `{"version":${SCHEMA_VERSION}}` };
  for (;;) {
    const versions = await connection.read(stream, 0, Number.MAX_SAFE_INTEGER);
    const [origin, upgrade] = versions;
    if (origin && origin.event.type !== SCHEMA_EVENT) {
      throw new StoreMisconfigured(`the namespace ${namespace} of ${label} is not a Skald store`);
    }
    if (versions.length > SCHEMA_VERSION) throw new SchemaTooNew(label, versions.length, SCHEMA_VERSION);
    if (origin && upgrade) return { origin, upgrade, wasUpgraded: origin.event.data !== adoption.data };
    // A conflict means that another server got there first, which is as good.
    const missing = Array.from({ length: SCHEMA_VERSION - versions.length }, () => adoption);
    await connection.append(stream, versions.length, missing);
  }
}
