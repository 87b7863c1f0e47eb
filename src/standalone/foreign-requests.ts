import type { FastifyInstance, FastifyRequest } from 'fastify';
import { foreignOrigin, Problem } from '../http/problem';
import { isLoopback } from '../settings/settings';
import type { Settings } from '../settings/settings';

/**
 * Without a key, any request is the operator's. A web page could then use its visitor's browser to reach this server,
 * directly (a foreign Origin) or by pointing its own name at the loopback address (a foreign Host).
 */
export function refuseForeignRequests(fastify: FastifyInstance, { origins }: Settings): void {
  fastify.addHook('onRequest', (request, _reply, done) => done(foreignIn(request, origins)));
}

function foreignIn(
  { headers: { host = '', origin } }: FastifyRequest,
  origins: readonly string[],
): Problem | undefined {
  if (!isLoopback(host.replace(/:\d+$/, ''))) {
    return new Problem(
      403,
      'foreign-host',
      'without SKALD_API_KEY, this server answers only to a loopback Host',
    );
  }
  if (origin === undefined || origin === `http://${host}` || origins.includes(origin)) return undefined;
  return foreignOrigin();
}
