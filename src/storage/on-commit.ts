import type { EventStore } from '@skald/event-store';
import { defer, Observable, retry, startWith, throttle, timer } from 'rxjs';

/**
 * Runs `catchUp` now, and again after any commit, one run at a time. A commit during a run brings one more run,
 * and so does a failure, after a pause.
 */
export function onCommit(
  store: EventStore,
  catchUp: () => Promise<void>,
  onFailure: (error: unknown) => void,
): Observable<void> {
  const commits$ = new Observable<void>((subscriber) => store.watch(() => subscriber.next()));
  const run$ = defer(catchUp).pipe(
    retry({
      delay: (error: unknown, failures) => {
        onFailure(error);
        return timer(Math.min(100 * failures, 2000));
      },
    }),
  );
  return commits$.pipe(
    startWith(undefined),
    throttle(() => run$, { leading: true, trailing: true }),
  );
}
