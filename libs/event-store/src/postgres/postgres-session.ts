const STATEMENT_TIMEOUT_MS = 3000;
/** A database that is there has answered by now, if only to say that the statement timed out. */
export const SILENCE_TIMEOUT_MS = STATEMENT_TIMEOUT_MS + 1000;
export const IDLE_IN_TRANSACTION_MS = 10_000;

/** The first key of the advisory lock that each of Skald's sessions shares. The second is the store's schema. */
export const SESSION_MARK = 0x534b4c53; // "SKLS"

export const SESSION_SETTINGS = `
  set statement_timeout = ${STATEMENT_TIMEOUT_MS};
  -- Frees the locks of a server that vanished between two statements, even if no other server may end its session.
  set idle_in_transaction_session_timeout = ${IDLE_IN_TRANSACTION_MS};
  -- An append must see what was committed while it waited for the counter.
  set default_transaction_isolation = 'read committed';
  -- Tells this store's sessions from all others. The application name cannot, since the URL may set it.
  select pg_advisory_lock_shared(${SESSION_MARK}, oid::integer) from pg_namespace where nspname = current_schema()`;
