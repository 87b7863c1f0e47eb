import { Injectable } from '@nestjs/common';
import type { StoredEvent } from '@skald/event-store';
import { requireSameRequest } from '../../requests/idempotency';
import type { Idempotency } from '../../requests/idempotency';
import { withEvents } from '../../requests/json-text';
import type { JsonText } from '../../requests/json-text';
import type { Claim } from '../../scheduling/fair-queue';
import { noteOn } from '../log/append-note';
import { BattleLog } from '../log/battle-log';
import { parseEnvelope } from '../log/replay';
import type { LoggedEvent } from '../log/showings';
import { Stalls } from '../stalls/stalls';
import { BOT_PATIENCE_MS, ServerTurns } from '../turns/server-turns';

/** Bots may go on among themselves for ever. Past this, an answer says that they are pending. */
const MAX_BOT_CHARACTERS = 8 * 1024 * 1024;

/** What a request caused: its own append, and the bots' turns that follow it. */
export interface Answer {
  readonly version: number;
  readonly hash: string;
  readonly events: readonly LoggedEvent[];
  readonly botsPending: boolean;
}

/** Answers are read back from the log, so a first try and any retry, on any server, get the same one. */
@Injectable()
export class Answers {
  constructor(
    private readonly log: BattleLog,
    private readonly turns: ServerTurns,
    private readonly stalls: Stalls,
  ) {}

  /** Adds the bots' turns to the answer of a request that was just stored. */
  async withBotTurns(battleId: string, own: Answer): Promise<Answer> {
    if (!own.botsPending) return own;
    await this.turns.playUntil(battleId, Date.now() + BOT_PATIENCE_MS);
    // The request's own events are durable, so it has succeeded even if the store fails now.
    return this.extend(battleId, own).catch(() => own);
  }

  /** The answer that a key got before, whose append starts at `firstVersion`. */
  async repeat(
    battleId: string,
    firstVersion: number,
    idempotency: Idempotency,
    claim: Claim = { owner: battleId },
  ): Promise<Answer> {
    const events: StoredEvent[] = [];
    for await (const event of this.eventsAfter(battleId, firstVersion - 1, claim)) {
      events.push(event);
      if (event.metadata !== undefined) break;
    }
    const last = events.at(-1);
    requireSameRequest(idempotency, last && noteOn(last)?.request);
    const answer = await this.extend(battleId, answerOf([], events), claim);
    // Or repeating a request would try a stalled turn as often as its sender likes.
    return this.stalls.mayHave(battleId) ? answer : this.withBotTurns(battleId, answer);
  }

  private async extend(battleId: string, answer: Answer, claim?: Claim): Promise<Answer> {
    if (!answer.botsPending) return answer;
    const botEvents: StoredEvent[] = [];
    let isAppendStart = true;
    let isOvertaken = false;
    let size = 0;
    for await (const event of this.eventsAfter(battleId, answer.version, claim)) {
      isOvertaken = isAppendStart && parseEnvelope(event.data)?.command?.sender !== 'bot';
      if (isOvertaken || (isAppendStart && size > MAX_BOT_CHARACTERS)) break;
      size += event.data.length;
      botEvents.push(event);
      isAppendStart = event.metadata !== undefined;
    }
    const extended = botEvents.length > 0 ? answerOf(answer.events, botEvents) : answer;
    return isOvertaken ? { ...extended, botsPending: false } : extended;
  }

  private async *eventsAfter(battleId: string, version: number, claim?: Claim): AsyncGenerator<StoredEvent> {
    for await (const page of this.log.pages(battleId, version, Infinity, claim)) yield* page;
  }
}

function answerOf(earlier: readonly LoggedEvent[], stored: readonly StoredEvent[]): Answer {
  const last = stored.at(-1);
  return {
    version: last?.version ?? 0,
    hash: (last && parseEnvelope(last.data)?.hash) ?? '',
    events: earlier.concat(stored.map(({ version, type, data }) => ({ version, type, data }))),
    botsPending: last !== undefined && noteOn(last)?.bots === true,
  };
}

export function textOfAnswer({ version, hash, botsPending, events }: Answer): JsonText {
  return withEvents(
    { version, hash, botsPending },
    events.map(({ data }) => data),
  );
}
