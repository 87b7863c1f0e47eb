import { SchemaTooNew } from '../errors';
import type { FileKind, SqliteFile } from './sqlite-file';

export const EVENTS_FILE: FileKind = {
  name: 'database',
  applicationId: 0x534b4c44, // "SKLD"
  synchronous: 'full',
};

/** `user_version` counts how many of these have run. Add to the end; never edit one that was released. */
const MIGRATIONS: readonly string[] = [
  `create table events (
     position integer primary key,
     stream text not null,
     version integer not null,
     type text not null,
     data text not null,
     metadata text,
     unique (stream, version)
   ) strict`,
  `-- Streams may now be truncated, which an older Skald would take for damage.`,
];

/** Brings the schema up to date. `onCreate` runs under the write lock, in the one process that finds no schema. */
export function migrate(file: SqliteFile, onCreate: () => void): void {
  const schemaVersion = (): number => {
    const version = file.numberPragma('user_version');
    if (version > MIGRATIONS.length) throw new SchemaTooNew(file.db.name, version, MIGRATIONS.length);
    return version;
  };
  if (schemaVersion() === MIGRATIONS.length) return;

  const upgrade = file.db.transaction(() => {
    const version = schemaVersion();
    if (version === 0) onCreate();
    for (const migration of MIGRATIONS.slice(version)) file.db.exec(migration);
    file.db.pragma(`user_version = ${MIGRATIONS.length}`);
  });
  upgrade.immediate();
}
