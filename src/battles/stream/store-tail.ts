import { Inject, Injectable } from '@nestjs/common';
import type { EventStore, Position, StoredEvent } from '@skald/event-store';
import type { Logger } from 'pino';
import { Observable, shareReplay } from 'rxjs';
import { EVENT_STORE, LOGGER } from '../../injection';
import { onCommit } from '../../storage/on-commit';

export type Commits = ReadonlyMap<string, readonly StoredEvent[]>;

const PAGE = 1000;

/** Follows what any server commits, once for all of this server's streams, and only while it has some. */
@Injectable()
export class StoreTail {
  /**
   * Newly committed events by stream. A subscriber's first value tells it that nothing committed from then on will be
   * missed, so that is the moment for it to read what it has missed so far.
   */
  readonly commits$: Observable<Commits>;

  constructor(@Inject(EVENT_STORE) store: EventStore, @Inject(LOGGER) logger: Logger) {
    this.commits$ = new Observable<Commits>((subscriber) => {
      let position: Position | undefined;
      const catchUp = async (): Promise<void> => {
        if (position === undefined) {
          position = await store.head();
          subscriber.next(new Map());
        }
        while (!subscriber.closed) {
          const page = await store.readAll(position, PAGE);
          if (page.position === position) return;
          position = page.position;
          subscriber.next(byStream(page.events));
        }
      };
      return onCommit(store, catchUp, (error) =>
        logger.warn({ cause: String(error) }, 'Live streams are stalled'),
      ).subscribe();
    }).pipe(shareReplay({ bufferSize: 1, refCount: true }));
  }
}

function byStream(events: readonly StoredEvent[]): Commits {
  const streams = new Map<string, StoredEvent[]>();
  for (const event of events) {
    const earlier = streams.get(event.stream);
    if (earlier) earlier.push(event);
    else streams.set(event.stream, [event]);
  }
  return streams;
}
