import {
  applyDecorators,
  Controller,
  createParamDecorator,
  SetMetadata,
  UseFilters,
  UseGuards,
  VERSION_NEUTRAL,
} from '@nestjs/common';
import type { ExecutionContext } from '@nestjs/common';
import { ApiHeader, ApiTags } from '@nestjs/swagger';
import { extended, LIMITS } from '@skald/engine';
import { BodyGuard } from '../http/body';
import { ConnectionGuard, departureOf } from '../http/connection';
import { requestOf } from '../http/exchange';
import type { HttpRequest } from '../http/exchange';
import { onRoute } from '../http/parameters';
import { ProblemFilter } from '../http/problem.filter';
import type { Caller } from '../requests/caller';
import { EPOCH_FORM, epochOf, idempotencyOf } from '../requests/idempotency';
import type { Idempotency } from '../requests/idempotency';
import { AccessGuard } from './access.guard';

const IS_SKALDS = Symbol('is a controller of Skald');

/** Declares a controller. All that its requests go through is bound here, so that a host's own routes meet none of it. */
export function Routes(path: string, tag: string): ClassDecorator {
  return applyDecorators(
    // Or a host that versions its own routes would move these too.
    Controller({ path, version: VERSION_NEUTRAL }),
    ApiTags(tag),
    UseGuards(ConnectionGuard, AccessGuard, BodyGuard),
    UseFilters(ProblemFilter),
    SetMetadata(IS_SKALDS, true),
  );
}

/** For a host's own global guard or interceptor, which should let Skald's routes by. */
export function isSkaldRoute(context: ExecutionContext): boolean {
  return Reflect.hasMetadata(IS_SKALDS, context.getClass());
}

function callerOf({ skaldCaller }: HttpRequest): Caller {
  if (!skaldCaller) throw new Error('This route is open to anyone, so it has no caller');
  return skaldCaller;
}

export const Calling = createParamDecorator((_: unknown, context: ExecutionContext): Caller => {
  const request = requestOf(context);
  return extended(callerOf(request), { signal: departureOf(request) });
});

export const IdempotencyKey = createParamDecorator(
  (_: unknown, context: ExecutionContext): Idempotency | undefined => {
    const request = requestOf(context);
    const { headers, body, params } = request;
    // A route that parses its own body takes its own fingerprint.
    const parsed = body instanceof Uint8Array ? undefined : body;
    const idempotency = idempotencyOf(headers['idempotency-key'], callerOf(request), parsed);
    return idempotency && extended(idempotency, { epoch: epochOf(headers['idempotency-epoch'], params.id) });
  },
  [
    onRoute(
      ApiHeader({
        name: 'Idempotency-Key',
        description: 'The same key and body returns the first answer, and has no second effect.',
        schema: { type: 'string', minLength: 1, maxLength: LIMITS.idLength },
      }),
    ),
    onRoute(
      ApiHeader({
        name: 'Idempotency-Epoch',
        description:
          'Makes a refusal final. Send `0` with the key, and `0; retry` when an earlier try may still arrive. After `epoch-closed`, send its `currentEpoch`.',
        schema: { type: 'string', pattern: EPOCH_FORM.source },
      }),
    ),
  ],
);
