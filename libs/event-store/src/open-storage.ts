import { StoreMisconfigured } from './errors';
import type { Storage } from './event-store';

export interface StorageOptions {
  /** Where the read models go when the store has no place for them. */
  readonly dataFolder: string;
  /** Told of what an operator should know, and no call reports. */
  readonly warn?: (message: string) => void;
}

/**
 * Opens the store that `url` names, creating or upgrading its schema. Rejects with `StoreMisconfigured` when the
 * URL or what it names is wrong, and with `StoreUnavailable` when trying again may help.
 */
export async function openStorage(url: string, options: StorageOptions): Promise<Storage> {
  // Each adapter is loaded only when it is wanted, and its driver with it.
  if (url.startsWith('sqlite:')) {
    return (await import('./sqlite/open-sqlite.ts')).openSqlite(url.slice('sqlite:'.length));
  }
  if (/^postgres(ql)?:\/\//.test(url)) {
    return (await import('./postgres/open-postgres.ts')).openPostgres(url, options.warn ?? (() => undefined));
  }
  if (/^kurrentdb(\+discover)?:\/\//.test(url)) {
    return (await import('./kurrentdb/open-kurrentdb.ts')).openKurrentDb(url, options.dataFolder);
  }
  // The URL is not quoted, because nobody can tell where the password is in one that is malformed.
  throw new StoreMisconfigured(
    'the store URL must start with sqlite:, postgres://, postgresql:// or kurrentdb://',
  );
}
