import { isBotsTurn, lootDeadlineOf, turnDeadlineOf } from '@skald/engine';
import type { Battle } from '@skald/engine';
import type { Idempotency } from '../../requests/idempotency';
import type { AppendNote } from './append-note';

/** How long the server that stored a command has to play the bots' reply, before any other server may. */
const BOT_GRACE_MS = 1000;

/** The note for an append that left the battle as it is now. */
export function noteAfter(battle: Battle, idempotency: Idempotency | undefined): AppendNote {
  const request = idempotency?.fingerprint;
  if (isBotsTurn(battle)) return { bots: true, request, wakeAt: Date.now() + BOT_GRACE_MS };
  const wakeAt = turnDeadlineOf(battle) ?? lootDeadlineOf(battle);
  return wakeAt === null ? { request } : { request, wakeAt };
}
