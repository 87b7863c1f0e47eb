import { findKurrentDb, findOwnPostgres, findPostgres } from './find-services';

/** Jest's global teardown: says which stores the tests had, and what they had to skip. */
export default function reportServices(): void {
  const postgres = findPostgres();
  const kurrentDb = findKurrentDb();
  const lines = [
    postgres
      ? `PostgreSQL tests use ${postgres.description}.`
      : 'SKIPPED: all PostgreSQL tests. Install PostgreSQL, start Docker or set SKALD_TEST_POSTGRES_URL.',
    postgres && !findOwnPostgres() && 'SKIPPED: tests that stop PostgreSQL. Install it or start Docker.',
    `KurrentDB tests use ${kurrentDb.description}.`,
    !kurrentDb.real && 'SKIPPED: a real KurrentDB. Start Docker or set SKALD_TEST_KURRENTDB_URL.',
  ];
  process.stderr.write(`\n${lines.filter(Boolean).join('\n')}\n`);
}
