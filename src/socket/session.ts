import { setTimeout as sleep } from 'node:timers/promises';
import { extended } from '@skald/engine';
import type { Callers } from '../access/callers';
import { textOfAnswer } from '../battles/commands/answers';
import { BattleCommandDto } from '../battles/commands/battle-command.dto';
import type { BattleService } from '../battles/commands/battle.service';
import { COMMAND_BODY_LIMIT } from '../http/body';
import { REFUSAL_DELAY_MS } from '../http/connection';
import type { Line } from '../http/connection';
import { bodyTooLarge } from '../http/problem';
import type { Problem } from '../http/problem';
import { requireAccessTo } from '../requests/caller';
import type { Caller } from '../requests/caller';
import { readDto } from '../requests/dto';
import { idempotencyOf } from '../requests/idempotency';
import { parseBody, requireStorableBody } from '../requests/json-body';
import type { JsonText } from '../requests/json-text';
import {
  accepted,
  forbidden,
  invalidField,
  Rejection,
  requireUuid,
  parseOrReject,
} from '../requests/rejection';
import { Follows } from './follows';
import type { FollowServices } from './follows';
import type { FrameLog, Sender } from './frame-log';
import { clientFrameSchema, idIn } from './frames';
import type { ClientFrame, CommandFrame } from './frames';
import type { Wire } from './wire';

export interface SessionServices extends FollowServices {
  readonly callers: Callers;
  readonly battles: BattleService;
  readonly log: FrameLog;
}

/** What is kept of the request that became the socket. */
export interface Handshake {
  readonly reqId: string | undefined;
  readonly address: string;
  /** Whom its own header or query names. */
  readonly caller: Caller | Rejection;
}

const AUTHENTICATE_WITHIN_MS = 10_000;

// Close codes of RFC 6455.
const GOING_AWAY = 1001;
const POLICY_VIOLATION = 1008;
const TRY_AGAIN_LATER = 1013;

/** What one socket's frames mean. Each is held to all that the same request would be over HTTP. */
export class Session implements Sender {
  caller: Caller | undefined;
  readonly reqId: string | undefined;

  private readonly line: Line;
  private readonly follows: Follows;
  /** Settles when the latest frame has been let in or turned away, so that none overtakes another. */
  private admitted: Promise<unknown> = Promise.resolve();
  private hasBegun = false;

  constructor(
    private readonly wire: Wire,
    private readonly handshake: Handshake,
    private readonly services: SessionServices,
  ) {
    this.reqId = handshake.reqId;
    this.line = { address: handshake.address, slowDown: (): Promise<void> => sleep(REFUSAL_DELAY_MS) };
    this.follows = new Follows(wire, services, (id, error) =>
      this.reply(id, services.log.failed(this, error)),
    );
    const overdue = setTimeout(() => {
      if (!this.caller) this.refuse(tokenRequired());
    }, AUTHENTICATE_WITHIN_MS);
    this.onDeparture(() => {
      clearTimeout(overdue);
      this.follows.close();
    });
    wire.listen((bytes) => this.take(bytes));
  }

  /** Says why, and ends the socket. */
  refuse(error: unknown): void {
    this.reply(undefined, this.services.log.failed(this, error));
  }

  /** The commands under way still get their answers. */
  leave(): void {
    this.end(GOING_AWAY, 'shutting-down');
  }

  private async take(bytes: Buffer): Promise<void> {
    // These were sent behind a first frame that is being refused.
    if (this.hasBegun && !this.caller) return;
    this.hasBegun = true;
    const began = performance.now();
    let given: unknown;
    let problem: Problem | undefined;
    try {
      given = parseBody(bytes);
      await (this.caller ? this.serve(this.caller, given, bytes.length) : this.authenticate(given));
    } catch (error) {
      problem = this.services.log.failed(this, error);
      this.reply(idIn(given), problem);
    }
    this.services.log.note(this, given, problem, performance.now() - began);
  }

  private async authenticate(given: unknown): Promise<void> {
    const { callers, places } = this.services;
    const frame = frameOf(given);
    if (frame.type !== 'authenticate') throw tokenRequired();
    const caller = frame.token === undefined ? this.handshake.caller : callers.bearerOf(frame.token);
    if (caller instanceof Rejection) {
      await callers.limit(this.line, caller);
      throw caller;
    }
    this.onDeparture(places.admit(caller));
    this.caller = extended(caller, { signal: this.wire.departure });
    await this.admit(caller);
    const { role, teamId } = caller;
    const battleId = role === 'operator' ? undefined : caller.battleId;
    void this.wire.send(JSON.stringify({ type: 'authenticated', role, battleId, teamId }));
  }

  private async serve(caller: Caller, given: unknown, size: number): Promise<void> {
    await this.admit(caller);
    const frame = frameOf(given);
    switch (frame.type) {
      case 'command':
        return this.command(caller, frame, size);
      case 'follow':
        return this.follows.start(caller, frame);
      case 'unfollow': {
        this.follows.end(frame.id);
        return;
      }
      case 'authenticate':
        throw invalidField('type', 'may be "authenticate" only in the first frame');
    }
  }

  private admit(caller: Caller): Promise<unknown> | undefined {
    if (caller.role === 'operator') return undefined;
    const { callers } = this.services;
    // One at a time, so that a sender who is over its limit waits out each refusal.
    const counted = this.wire.holding(callers.limit(this.line, caller));
    const [earlier, own] = [this.admitted, counted.then(() => callers.requireUnrevoked(caller))];
    // Without its result, which would hold that of every frame before it.
    this.admitted = Promise.allSettled([earlier, own]).then(() => undefined);
    return this.admitted.then(() => own);
  }

  private async command(caller: Caller, frame: CommandFrame, size: number): Promise<void> {
    const { id, battleId, key, epoch, retry = false, command } = frame;
    if (caller.role === 'spectator') throw forbidden('a spectator token may not send commands');
    requireAccessTo(caller, battleId);
    requireStorableBody(command);
    if (size > COMMAND_BODY_LIMIT && Buffer.byteLength(JSON.stringify(command ?? {})) > COMMAND_BODY_LIMIT) {
      throw bodyTooLarge(COMMAND_BODY_LIMIT);
    }
    if (retry && epoch === undefined) throw invalidField('epoch', 'is required with `retry`');
    if (epoch !== undefined && key === undefined) throw invalidField('key', 'is required with `epoch`');
    requireUuid('battle', battleId);
    const body = readDto(BattleCommandDto, 'body', command);
    const ofKey = epoch === undefined ? undefined : { target: battleId, number: epoch, isRetry: retry };
    const keyed = idempotencyOf(key, caller, command);
    const idempotency = keyed && extended(keyed, { epoch: ofKey });
    const answer = accepted(await this.services.battles.submit({ caller, battleId, body, idempotency }));
    void this.wire.send(`{"type":"answer","id":${id},"answer":${textOfAnswer(answer)}}`);
  }

  /** A problem is the last reply to its request. One that is of none, or of the token, also ends the socket. */
  private reply(id: number | undefined, { body, status, code, details }: Problem): void {
    const frame = { type: 'problem', problem: body, retryAfterSeconds: details.retryAfterSeconds };
    if (id !== undefined && this.caller) {
      this.follows.stop(id);
      void this.wire.send(JSON.stringify({ ...frame, id }));
      if (status !== 401) return;
    }
    this.end(
      status === 429 || status >= 500 ? TRY_AGAIN_LATER : POLICY_VIOLATION,
      code,
      JSON.stringify(frame),
    );
  }

  private end(code: number, reason: string, lastFrame?: JsonText): void {
    this.follows.close();
    this.wire.end(code, reason, lastFrame);
  }

  private onDeparture(listener: () => void): void {
    this.wire.departure.addEventListener('abort', listener, { once: true });
  }
}

function frameOf(given: unknown): ClientFrame {
  return parseOrReject(clientFrameSchema, given);
}

function tokenRequired(): Rejection {
  const detail = `a socket starts with an "authenticate" frame, within ${AUTHENTICATE_WITHIN_MS / 1000} seconds`;
  return new Rejection('unauthenticated', 'token-required', detail);
}
