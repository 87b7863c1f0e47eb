import { messageOf } from '../error-code';
import { StoreUnavailable } from '../errors';
import type { PostgresPool } from './postgres-pool';
import { IDLE_IN_TRANSACTION_MS, SESSION_MARK, SILENCE_TIMEOUT_MS } from './postgres-session';

/** How long a session may wait for its server before it counts as abandoned. */
export interface Patience {
  readonly midStatementMs: number;
  readonly holdingLocksMs: number;
  readonly idleMs: number;
}

const PATIENCE: Patience = {
  // By then a server that is still there has given up on the statement itself.
  midStatementMs: SILENCE_TIMEOUT_MS + 1000,
  holdingLocksMs: IDLE_IN_TRANSACTION_MS,
  // Such a session only takes up a connection, and a pool closes its own after 10 s.
  idleMs: 60_000,
};

const SWEEP_INTERVAL_MS = 1000;

/** Long enough for any lock of an abandoned session to be freed. */
export const LOCKS_FREED_WITHIN_MS = PATIENCE.holdingLocksMs + 5 * SWEEP_INTERVAL_MS;

// A session that works, or waits for a lock or the disk, has another wait event, however long it takes.
const END_ABANDONED = `
  with locks as (
    select pid, database, objid, (locktype, classid, objsubid) is not distinct from ('advisory', ${SESSION_MARK}, 2) as is_mark
    from pg_locks
  )
  select pid, state, pg_terminate_backend(pid)
  from pg_stat_activity activity
  where pid in (
      select theirs.pid from locks theirs join locks mine using (database, objid, is_mark)
      where is_mark and mine.pid = pg_backend_pid()
    )
    and pg_has_role(usesysid, 'usage')
    and wait_event in ('ClientRead', 'ClientWrite')
    and state_change < now() - interval '1 millisecond' * case
      when state = 'active' then $1::integer
      when exists (select from locks where locks.pid = activity.pid and not is_mark) then $2::integer
      else $3::integer
    end`;

/**
 * Ends this store's sessions whose server has vanished or is paused, and returns a line about each. None of
 * PostgreSQL's own timeouts ends one that waits for the rest of a statement or for room to write its result, and
 * TCP keepalives are answered by a proxy, or by the host of a paused process.
 */
export async function endAbandonedSessions(pool: PostgresPool, patience = PATIENCE): Promise<string[]> {
  const limits = [patience.midStatementMs, patience.holdingLocksMs, patience.idleMs];
  const rows = await pool.rows<[number, string, boolean]>('end_abandoned', END_ABANDONED, limits);
  return rows
    .filter(([, , wasEnded]) => wasEnded)
    .map(([pid, state]) => `Ended PostgreSQL session ${pid} (${state}), whose server had gone silent`);
}

/** Ends abandoned sessions from now on. Returns the function that stops it. */
export function sweepAbandonedSessions(pool: PostgresPool, warn: (message: string) => void): () => void {
  let timer: NodeJS.Timeout | undefined;
  let isStopped = false;
  let hasWarned = false;
  const sweep = async (): Promise<void> => {
    try {
      for (const line of await endAbandonedSessions(pool)) warn(line);
    } catch (error) {
      // Every other call meets an outage too, and reports it.
      if (!(error instanceof StoreUnavailable) && !hasWarned) {
        hasWarned = true;
        warn(`The locks of a server that goes silent cannot be freed: ${messageOf(error)}`);
      }
    }
    if (!isStopped) timer = setTimeout(() => void sweep(), SWEEP_INTERVAL_MS).unref();
  };
  void sweep();
  return () => {
    isStopped = true;
    clearTimeout(timer);
  };
}
