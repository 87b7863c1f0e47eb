import type { IncomingHttpHeaders, IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import type { ArgumentsHost } from '@nestjs/common';
import type { Caller } from '../requests/caller';

// What Fastify's and Express's requests and replies have in common. The routes use nothing else of either.

export interface HttpRequest {
  readonly method: string;
  readonly url: string;
  readonly headers: IncomingHttpHeaders;
  readonly query: Readonly<Record<string, unknown>>;
  readonly params: Readonly<Record<string, string | undefined>>;
  body?: unknown;
  /** Set by the access guard. A host's own guards may well have a `caller` or a `user`. */
  skaldCaller?: Caller;
  /** Fastify's. */
  readonly id?: string;
  readonly raw?: IncomingMessage;
}

export interface HttpReply {
  status(status: number): this;
  header(name: string, value: string): this;
  removeHeader(name: string): unknown;
  getHeaders(): OutgoingHttpHeaders;
  send(body?: string): unknown;
  /** Fastify's. */
  readonly raw?: ServerResponse;
  hijack?(): unknown;
}

export function requestOf(context: ArgumentsHost): HttpRequest {
  return context.switchToHttp().getRequest<HttpRequest>();
}

/** Fastify wraps Node's own objects, and Express extends them. */
export function messageOf(request: HttpRequest): IncomingMessage {
  return request.raw ?? (request as unknown as IncomingMessage);
}

export function responseOf(reply: HttpReply): ServerResponse {
  return reply.raw ?? (reply as unknown as ServerResponse);
}
