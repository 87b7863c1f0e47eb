import { Injectable } from '@nestjs/common';
import { shownEnvelope } from '@skald/engine';
import type { Audience, Envelope, Showing } from '@skald/engine';
import type { StoredEvent } from '@skald/event-store';
import { LRUCache } from 'lru-cache';
import type { Claim } from '../../scheduling/fair-queue';
import { BattleHistory } from './battle-history';
import { parseEnvelope } from './replay';
import type { Replay } from './replay';

/** A stored event, as far as showing it goes. */
export type LoggedEvent = Pick<StoredEvent, 'version' | 'type' | 'data'>;

/** In characters of the events that they are of. */
const KEPT_SIZE = 16 * 1024 * 1024;

/**
 * Turns stored events into what one audience is shown. That takes the state after each, so it remembers what the live
 * battles have just worked out, which spares answers and streams a fold of their own.
 */
@Injectable()
export class Showings {
  /** By an event's hash, which covers all that its showing depends on. */
  private readonly recent = new LRUCache<string, { showing: Showing | undefined }>({ maxSize: KEPT_SIZE });

  constructor(private readonly history: BattleHistory) {}

  note(hash: string, showing: Showing | undefined, size: number): void {
    this.recent.set(hash, { showing }, { size });
  }

  clear(): void {
    this.recent.clear();
  }

  /** Whether it remembers as far as the last of these. */
  has(events: readonly LoggedEvent[]): boolean {
    return this.recent.has(parseEnvelope(events.at(-1)?.data ?? '')?.hash ?? '');
  }

  /** Returns a function to give one run of events after another. It keeps its fold in between. */
  shownTo(
    audience: Audience,
    battleId: string,
    claim?: Claim,
  ): (events: readonly LoggedEvent[]) => Promise<LoggedEvent[]> {
    let replay: Replay | undefined;
    return async (events) => {
      const remembered = events.flatMap((event) => this.recall(event, audience) ?? []);
      if (remembered.length === events.length) return remembered;
      const before = (events[0]?.version ?? 1) - 1;
      const fold = replay?.version === before ? replay : await this.history.seek(battleId, before, claim);
      replay = fold;
      return events.map((event) => shownEvent(event, fold.push(event), fold.showing, audience).stored);
    };
  }

  private recall(event: LoggedEvent, audience: Audience): LoggedEvent | undefined {
    const envelope = parseEnvelope(event.data);
    const known = envelope && this.recent.get(envelope.hash);
    return known && shownEvent(event, envelope, known.showing, audience).stored;
  }
}

/** What is shown whole stays the text that was hashed. */
export function shownEvent(
  stored: LoggedEvent,
  whole: Envelope,
  showing: Showing | undefined,
  audience: Audience,
): { stored: LoggedEvent; envelope: Envelope } {
  const envelope = shownEnvelope(whole, showing, audience);
  if (envelope === whole) return { stored, envelope };
  return {
    stored: { version: stored.version, type: envelope.type, data: JSON.stringify(envelope) },
    envelope,
  };
}
