import readRawBody from 'raw-body';
import { applyDecorators, Injectable, SetMetadata } from '@nestjs/common';
import type { CanActivate, ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { RouteConfig } from '@nestjs/platform-fastify/decorators';
import { parseBody, requireStorableBody } from '../requests/json-body';
import { messageOf, requestOf } from './exchange';
import { bodyTooLarge, unsupportedMediaType } from './problem';

export const BODY_LIMIT = 4 * 1024 * 1024;
export const COMMAND_BODY_LIMIT = 16 * 1024;

export interface BodyOptions {
  readonly limit?: number;
  /** The route takes a file, as text or JSON, and gets its bytes. */
  readonly isFile?: boolean;
}

const BODY_OPTIONS = Symbol('body options');

export function TakesBody(body: BodyOptions): MethodDecorator {
  // Skald's own server gives the limit to Fastify, which then stops reading at it.
  return applyDecorators(SetMetadata(BODY_OPTIONS, body), RouteConfig({ body }));
}

/**
 * Leaves a POST's body checked, in `request.body`. It may come checked already, from Skald's own server; parsed, by a
 * host's parser; or unread, from an Express that has no parser for it.
 */
@Injectable()
export class BodyGuard implements CanActivate {
  constructor(private readonly reflector: Reflector) {}

  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    const request = requestOf(context);
    if (request.method !== 'POST' || request.skaldHasCheckedBody) return true;
    const { limit = BODY_LIMIT, isFile = false } =
      this.reflector.get<BodyOptions | undefined>(BODY_OPTIONS, context.getHandler()) ?? {};
    const {
      'content-type': type = '',
      'content-length': length = '0',
      'transfer-encoding': chunked,
    } = request.headers;
    if (Number(length) > limit) throw bodyTooLarge(limit);
    const isReadable =
      /^application\/json\s*(;|$)/i.test(type) || (isFile && /^text\/plain\s*(;|$)/i.test(type));
    if (!isReadable && (length !== '0' || chunked !== undefined)) throw unsupportedMediaType();

    const take = (body: unknown): true => {
      request.body = checkedBody(body, { isFile });
      return true;
    };
    const message = messageOf(request);
    if (request.body !== undefined || !isReadable || !message.readable) return take(request.body);
    return readRawBody(message, { limit }).then(take, (error: unknown) => {
      throw (error as { status?: number }).status === 413 ? bodyTooLarge(limit) : error;
    });
  }
}

export function checkedBody(body: unknown, { isFile }: BodyOptions): unknown {
  return isFile ? bytesOf(body) : requireStorableBody(body instanceof Uint8Array ? parseBody(body) : body);
}

function bytesOf(body: unknown = ''): Uint8Array {
  if (body instanceof Uint8Array) return body;
  return Buffer.from(typeof body === 'string' ? body : JSON.stringify(body));
}
