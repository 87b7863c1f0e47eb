import type { Socket } from 'node:net';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { LogController } from 'fastify';
import type { FastifyBaseLogger, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { HttpReply, HttpRequest } from '../http/exchange';
import { httpProblem } from '../http/problem';
import type { ProblemFilter } from '../http/problem.filter';
import { startRequestsInLockstep } from './lockstep';
import { requestIdOf, withStandardHeaders } from './request-log';

/** Longer than load balancers keep an idle connection, so that they are the ones to close it. */
const KEEP_ALIVE_MS = 75_000;
const REQUEST_TIMEOUT_MS = 60_000;

export function createAdapter(logger: FastifyBaseLogger, problems: ProblemFilter): FastifyAdapter {
  const adapter = new FastifyAdapter({
    loggerInstance: logger,
    // Fastify's own lines hold the URL, and with it any ?token=.
    logController: new LogController({ disableRequestLogging: true }),
    // The few lines that need the request's id name it themselves, which spares a logger for each request.
    childLoggerFactory: () => logger,
    genReqId: requestIdOf,
    keepAliveTimeout: KEEP_ALIVE_MS,
    requestTimeout: REQUEST_TIMEOUT_MS,
    return503OnClosing: false,
    skipMiddie: true,
    routerOptions: { maxParamLength: 1024 },
    frameworkErrors: (error: Error, request: FastifyRequest, reply: FastifyReply) =>
      problems.send(error, request as HttpRequest, withStandardHeaders(reply) as HttpReply),
    clientErrorHandler: refuseConnection,
  });
  startRequestsInLockstep(adapter.getInstance());
  leaveBodiesUnread(adapter.getInstance());
  return adapter;
}

/** `BodyGuard` reads them, once it is known who is calling. */
function leaveBodiesUnread(fastify: FastifyInstance): void {
  for (const method of ['POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS', 'QUERY']) {
    fastify.addHttpMethod(method, { hasBody: false, overrideExisting: true });
  }
}

/** For what is not even HTTP, and so never becomes a request. */
function refuseConnection(error: NodeJS.ErrnoException, socket: Socket): void {
  if (error.code === 'ECONNRESET' || !socket.writable) {
    socket.destroy();
    return;
  }
  const status = { HPE_HEADER_OVERFLOW: 431, ERR_HTTP_REQUEST_TIMEOUT: 408 }[error.code ?? ''] ?? 400;
  const problem = httpProblem(status, `the request cannot be read: ${error.message}`).body;
  const body = JSON.stringify(problem);
  const head = `HTTP/1.1 ${status} ${problem.title}\r\nContent-Type: application/problem+json\r\nConnection: close`;
  socket.end(`${head}\r\nContent-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`, () => socket.destroy());
}
