import { ConnectionError, SkaldError } from '../errors';

export interface RetryPolicy {
  /** How often a request is sent before its error is thrown. */
  readonly attempts: number;
  /** The first pause. Each later one is twice as long. */
  readonly firstDelayMs: number;
  readonly maxDelayMs: number;
}

export const DEFAULT_RETRY: RetryPolicy = { attempts: 8, firstDelayMs: 250, maxDelayMs: 5000 };

const PASSING_STATUSES = new Set([408, 429, 502, 503, 504]);
/** A longer timer would overflow, and fire at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Whether the same request may well succeed later. */
export function isTransient(error: unknown): error is ConnectionError | SkaldError {
  return (
    error instanceof ConnectionError || (error instanceof SkaldError && PASSING_STATUSES.has(error.status))
  );
}

/** The pause after so many failures in a row. It is jittered, so that clients cut off together return apart. */
export function delayAfter(failures: number, error: unknown, policy: RetryPolicy): number {
  const ceiling = Math.min(policy.maxDelayMs, policy.firstDelayMs * 2 ** Math.min(failures - 1, 30));
  const asked = error instanceof SkaldError ? (error.retryAfterMs ?? 0) : 0;
  return Math.min(LONGEST_TIMER_MS, asked + ceiling * (0.5 + Math.random() / 2));
}

/** `Retry-After` is a number of seconds or a date. */
export function readRetryAfter(header: string | null): number | undefined {
  if (header === null) return undefined;
  const ms = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}

export async function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
  signal?.throwIfAborted();
  await new Promise<void>((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    signal?.addEventListener('abort', wake);
  });
  signal?.throwIfAborted();
}
