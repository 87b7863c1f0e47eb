import { SkaldError } from '@skald/client';

interface Asked {
  readonly state: { readonly data: unknown; readonly error: Error | null };
}

/** A query's `refetchInterval`. It goes on through an outage, but does not repeat what the server refused. */
export function refreshEvery(milliseconds: number): (query: Asked) => number | false {
  return ({ state: { data, error } }) =>
    data !== undefined && !(error instanceof SkaldError && error.status < 500) && milliseconds;
}
