import type { Socket } from 'node:net';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { LogController } from 'fastify';
import type { FastifyBaseLogger, FastifyReply, FastifyRequest } from 'fastify';
import { requestIdOf, withStandardHeaders } from '../operations/request-log';
import { BODY_LIMIT, readBodies } from './body';
import { startRequestsInLockstep } from './lockstep';
import { bodyOf, frameworkProblem, sendProblem } from './problem.filter';

/** Longer than load balancers keep an idle connection, so that they are the ones to close it. */
const KEEP_ALIVE_MS = 75_000;
const REQUEST_TIMEOUT_MS = 60_000;

export function createAdapter(logger: FastifyBaseLogger): FastifyAdapter {
  const adapter = new FastifyAdapter({
    loggerInstance: logger,
    // Fastify's own lines hold the URL, and with it any ?token=.
    logController: new LogController({ disableRequestLogging: true }),
    // The few lines that need the request's id name it themselves, which spares a logger for each request.
    childLoggerFactory: () => logger,
    genReqId: requestIdOf,
    bodyLimit: BODY_LIMIT,
    keepAliveTimeout: KEEP_ALIVE_MS,
    requestTimeout: REQUEST_TIMEOUT_MS,
    return503OnClosing: false,
    skipMiddie: true,
    routerOptions: { maxParamLength: 1024 },
    frameworkErrors: (error: Error, _request: FastifyRequest, reply: FastifyReply) =>
      sendProblem(withStandardHeaders(reply), error),
    clientErrorHandler: refuseConnection,
  });
  startRequestsInLockstep(adapter.getInstance());
  readBodies(adapter.getInstance());
  return adapter;
}

/** For what is not even HTTP, and so never becomes a request. */
function refuseConnection(error: NodeJS.ErrnoException, socket: Socket): void {
  if (error.code === 'ECONNRESET' || !socket.writable) {
    socket.destroy();
    return;
  }
  const status = { HPE_HEADER_OVERFLOW: 431, ERR_HTTP_REQUEST_TIMEOUT: 408 }[error.code ?? ''] ?? 400;
  const problem = bodyOf(frameworkProblem(status, `the request cannot be read: ${error.message}`));
  const body = JSON.stringify(problem);
  const head = `HTTP/1.1 ${status} ${problem.title}\r\nContent-Type: application/problem+json\r\nConnection: close`;
  socket.end(`${head}\r\nContent-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`, () => socket.destroy());
}
