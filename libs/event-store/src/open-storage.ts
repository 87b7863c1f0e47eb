import { StoreMisconfigured } from './errors';
import type { Storage } from './event-store';
import { openKurrentDb } from './kurrentdb/open-kurrentdb';
import { openPostgres } from './postgres/open-postgres';
import { openSqlite } from './sqlite/open-sqlite';

export interface StorageOptions {
  /** Where the read models go when the store has no place for them. */
  readonly dataFolder: string;
}

/**
 * Opens the store that `url` names, creating or upgrading its schema. Rejects with `StoreMisconfigured` when the
 * URL or what it names is wrong, and with `StoreUnavailable` when trying again may help.
 */
export async function openStorage(url: string, options: StorageOptions): Promise<Storage> {
  if (url.startsWith('sqlite:')) return openSqlite(url.slice('sqlite:'.length));
  if (/^postgres(ql)?:\/\//.test(url)) return openPostgres(url);
  if (/^kurrentdb(\+discover)?:\/\//.test(url)) return openKurrentDb(url, options.dataFolder);
  // The URL is not quoted, because nobody can tell where the password is in one that is malformed.
  throw new StoreMisconfigured(
    'the store URL must start with sqlite:, postgres://, postgresql:// or kurrentdb://',
  );
}
