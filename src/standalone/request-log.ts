import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { FastifyInstance, FastifyReply } from 'fastify';
import type { Logger } from 'pino';
import type { Metrics } from '../operations/metrics';
import { recordRequest } from '../operations/request-record';

const REQUEST_ID = 'x-request-id';

/** A proxy's id is kept, if it is plain enough to go into a log and a header. */
export function requestIdOf({ headers }: IncomingMessage): string {
  const given = headers[REQUEST_ID];
  return typeof given === 'string' && /^[\w.:-]{1,64}$/.test(given) ? given : randomUUID();
}

export function withStandardHeaders(reply: FastifyReply): FastifyReply {
  return reply.header(REQUEST_ID, reply.request.id).header('x-content-type-options', 'nosniff');
}

export function logRequests(fastify: FastifyInstance, logger: Logger, metrics: Metrics): void {
  fastify.addHook('onRequest', (_request, reply, done) => {
    withStandardHeaders(reply);
    done();
  });
  fastify.addHook('onResponse', (request, { statusCode: status, elapsedTime }, done) => {
    const { method, id: reqId } = request;
    const route = request.routeOptions.url ?? 'unknown';
    const { id } = request.params as { id?: string };
    recordRequest(logger, metrics, { reqId, method, route, id, status, ms: elapsedTime });
    done();
  });
}
