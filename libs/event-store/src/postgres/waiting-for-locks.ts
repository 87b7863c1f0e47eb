import { type Kysely, type MigrationLockOptions, PostgresAdapter } from 'kysely';
import { codeOf } from '../error-code';
import { StoreUnavailable } from '../errors';
import { LOCKS_FREED_WITHIN_MS } from './abandoned-sessions';

const STATEMENT_TIMED_OUT = '57014';

/** For a server's start, which nothing tries again: it outwaits a server that vanished while it was starting too. */
export async function waitingForLocks(work: () => Promise<void>): Promise<void> {
  const deadline = performance.now() + LOCKS_FREED_WITHIN_MS;
  for (;;) {
    try {
      await work();
      return;
    } catch (error) {
      const timedOut = error instanceof StoreUnavailable && codeOf(error.cause) === STATEMENT_TIMED_OUT;
      if (!timedOut || performance.now() > deadline) throw error;
    }
  }
}

/** Makes the read models' migrations wait in the same way. */
export class WaitingAdapter extends PostgresAdapter {
  override acquireMigrationLock(db: Kysely<unknown>, options: MigrationLockOptions): Promise<void> {
    return waitingForLocks(() => super.acquireMigrationLock(db, options));
  }
}
