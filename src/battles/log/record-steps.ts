import { isBotsTurn, seal, turnDeadlineOf } from '@skald/engine';
import type {
  Battle,
  ChainHead,
  CommandRecord,
  DomainEvent,
  SealedEvent,
  SigningKey,
  Step,
} from '@skald/engine';
import type { Idempotency } from '../../http/idempotency';
import type { AppendNote } from './append-note';

/** How long the server that stored a command has to play the bots' reply, before any other server may. */
const BOT_GRACE_MS = 1000;

/** Who caused an append, and how. */
export interface Cause extends Pick<CommandRecord, 'sender' | 'teamId' | 'auto'> {
  readonly entropy?: string;
  readonly idempotency?: Idempotency;
  /** A deadline that has passed. Verification holds the events' time to it, even if the clock is set back meanwhile. */
  readonly notBefore?: number;
}

/** Puts the events of one append in their envelopes. `key`, when given, signs the last. */
export function sealSteps(
  head: ChainHead,
  steps: readonly Step[],
  cause: Cause,
  at: string,
  key?: SigningKey,
): SealedEvent[] {
  const sealed: SealedEvent[] = [];
  const count = steps.reduce((sum, { events }) => sum + events.length, 0);
  const add = ({ type, data }: DomainEvent, command?: CommandRecord): void => {
    sealed.push(
      seal(sealed.at(-1) ?? head, { type, data, at, command }, sealed.length === count - 1 ? key : undefined),
    );
  };
  for (const { command, events } of steps) {
    const record = recordOf(command, cause, sealed.length === 0);
    events.forEach((event, i) => add(event, i === 0 ? record : undefined));
  }
  return sealed;
}

export function recordOf(body: Step['command'], cause: Cause, isFirst = true): CommandRecord {
  const record: CommandRecord = { sender: cause.sender, body };
  if (cause.teamId !== undefined) record.teamId = cause.teamId;
  if (cause.auto) record.auto = true;
  if (isFirst && cause.entropy !== undefined) record.entropy = cause.entropy;
  if (isFirst && cause.idempotency) record.keyHash = cause.idempotency.keyHash;
  return record;
}

/** The note for an append that left the battle as it is now. */
export function noteAfter(battle: Battle, { idempotency }: Cause): AppendNote {
  const request = idempotency ? { request: idempotency.fingerprint } : {};
  if (isBotsTurn(battle)) return { ...request, bots: true, wakeAt: Date.now() + BOT_GRACE_MS };
  const wakeAt = turnDeadlineOf(battle);
  return wakeAt === null ? request : { ...request, wakeAt };
}
