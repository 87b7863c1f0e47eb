import { randomUUID } from 'node:crypto';
import readRawBody from 'raw-body';
import { Injectable, SetMetadata } from '@nestjs/common';
import type { CanActivate, ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { parseBody, requireStorableBody } from '../requests/json-body';
import { invalidField } from '../requests/rejection';
import { FairQueue } from '../scheduling/fair-queue';
import { CALLER_LEFT, departureOf, SMALL_BODY } from './connection';
import { messageOf, requestOf } from './exchange';
import type { HttpRequest } from './exchange';
import { bodyTooLarge, unsupportedMediaType } from './problem';

const BODY_LIMIT = 4 * 1024 * 1024;
export const COMMAND_BODY_LIMIT = 16 * 1024;

/** Other large bodies wait unread, in their senders' memory. It is the process's, as the memory is. */
const largeBodies = new FairQueue(8);

export interface BodyOptions {
  readonly limit?: number;
  /** The route gets the body's bytes: of JSON, or with `file` of any text too. */
  readonly unparsed?: 'json' | 'file';
}

const BODY_OPTIONS = Symbol('body options');

export function TakesBody(body: BodyOptions): MethodDecorator {
  return SetMetadata(BODY_OPTIONS, body);
}

/**
 * Leaves the body of a POST or a PUT checked, in `request.body`. It runs once the caller is admitted, and no byte is read before then,
 * unless a host's own parser has had the body first.
 */
@Injectable()
export class BodyGuard implements CanActivate {
  constructor(private readonly reflector: Reflector) {}

  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    const request = requestOf(context);
    if (request.method !== 'POST' && request.method !== 'PUT') return true;
    const { limit: routeLimit = BODY_LIMIT, unparsed } =
      this.reflector.get<BodyOptions | undefined>(BODY_OPTIONS, context.getHandler()) ?? {};
    // A seat sends only commands, and questions about one.
    const limit = request.skaldCaller?.role === 'operator' ? routeLimit : Math.min(routeLimit, SMALL_BODY);
    const {
      'content-type': type = '',
      'content-length': declared = '0',
      'transfer-encoding': chunked,
    } = request.headers;
    const length = chunked === undefined ? Number(declared) : limit;
    if (length > limit) throw bodyTooLarge(limit);
    const isReadable =
      /^application\/json\s*(;|$)/i.test(type) || (unparsed === 'file' && /^text\/plain\s*(;|$)/i.test(type));
    if (!isReadable && (length > 0 || type !== '')) throw unsupportedMediaType(unparsed === 'file');
    // Only a file has no room for it. Passing over it elsewhere would play other rules than those asked for.
    if (unparsed !== 'file' && request.query.rulebook !== undefined) {
      throw invalidField('rulebook', 'goes in the body on this route, not in the query');
    }

    const take = (body: unknown): true => {
      request.body = unparsed
        ? bytesOf(body)
        : requireStorableBody(body instanceof Uint8Array ? parseBody(body) : body);
      return true;
    };
    if (request.body !== undefined || !isReadable) return take(request.body);
    const message = messageOf(request);
    if (!message.readable) {
      // A body that was cut off must not pass for an empty one.
      if (!message.readableEnded) throw CALLER_LEFT;
      return take(undefined);
    }
    // Most have arrived whole by now, and need no reader.
    if (message.complete && message.readableLength <= limit) return take(message.read() ?? Buffer.alloc(0));
    const read = (): Promise<true> => readBody(request, limit).then(take);
    return length <= SMALL_BODY
      ? read()
      : largeBodies.run({ owner: randomUUID(), signal: departureOf(request) }, read);
  }
}

function readBody(request: HttpRequest, limit: number): Promise<Buffer> {
  return readRawBody(messageOf(request), { limit }).catch((error: unknown) => {
    departureOf(request).throwIfAborted();
    throw (error as { status?: number }).status === 413 ? bodyTooLarge(limit) : error;
  });
}

function bytesOf(body: unknown = ''): Uint8Array {
  if (body instanceof Uint8Array) return body;
  return Buffer.from(typeof body === 'string' ? body : JSON.stringify(body));
}
