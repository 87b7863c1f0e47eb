import { Catch, HttpException, Inject } from '@nestjs/common';
import type { ArgumentsHost, ExceptionFilter } from '@nestjs/common';
import type { Logger } from 'pino';
import { LOGGER } from '../injection';
import { requestOf, responseOf } from './exchange';
import type { HttpReply, HttpRequest } from './exchange';
import { logFailure, problemOf } from './failures';
import { httpProblem, unsupportedMediaType } from './problem';
import type { Problem } from './problem';

@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(@Inject(LOGGER) private readonly logger: Logger) {}

  catch(error: unknown, host: ArgumentsHost): void {
    this.send(error, requestOf(host), host.switchToHttp().getResponse<HttpReply>());
  }

  send(error: unknown, request: HttpRequest, reply: HttpReply): void {
    const problem = ofFramework(error, request) ?? problemOf(error, request.skaldCaller, request.id);
    this.note(problem, error, request);
    if (responseOf(reply).headersSent) {
      // Too late for a status: breaking the connection is the one way left to say that the reply is not whole.
      responseOf(reply).destroy();
      return;
    }
    if (problem.details.retryAfterSeconds !== undefined) {
      reply.header('retry-after', String(problem.details.retryAfterSeconds));
    }
    if (problem.status === 401) reply.header('www-authenticate', 'Bearer');
    // To keep the connection, Node would read to the end of a body of any length.
    if (problem.status === 413) reply.header('connection', 'close');
    reply.removeHeader('content-disposition');
    reply
      .status(problem.status)
      .header('content-type', 'application/problem+json')
      .send(JSON.stringify(problem.body));
  }

  protected note(problem: Problem, error: unknown, request: HttpRequest): void {
    logFailure(this.logger, problem, error, request.id);
  }
}

/** For a request that Nest, Fastify or Express has turned down. */
function ofFramework(error: unknown, request: HttpRequest): Problem | undefined {
  const status =
    error instanceof HttpException ? error.getStatus() : (error as { statusCode?: unknown }).statusCode;
  if (typeof status !== 'number' || status >= 500) return undefined;
  if (status === 415) return unsupportedMediaType();
  const route = `${request.method} ${request.url.split('?')[0] ?? ''}`;
  return httpProblem(status, status === 404 ? `there is no route ${route}` : (error as Error).message);
}
