import type { FastifyInstance } from 'fastify';
import type { Callers } from '../access/callers';
import { guardConnection, lineOf } from '../http/connection';
import type { HttpRequest } from '../http/exchange';
import type { Settings } from '../settings/settings';

const OF_CONTROLLERS = /^\/(v1|health|metrics)\b/;
const API_PAGES = /^\/(docs|openapi)\b/;

/**
 * Does for the routes that have no controller what the guards do for the rest. The viewer's files and CORS preflights
 * have no limit: they never carry a token, so behind a proxy one stranger could keep them from every player.
 */
export function guardOtherRoutes(fastify: FastifyInstance, callers: Callers, settings: Settings): void {
  fastify.addHook('onRequest', (request, reply, done) => {
    const route = request.routeOptions.url;
    if (route !== undefined && OF_CONTROLLERS.test(route)) {
      done();
      return;
    }
    guardConnection(request.raw, reply.raw, settings);
    if (route === undefined || API_PAGES.test(route)) {
      const sent = request as HttpRequest;
      callers.limit(lineOf(sent), callers.identify(sent)).then(() => done(), done);
    } else done();
  });
}
