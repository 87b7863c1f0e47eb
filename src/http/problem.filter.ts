import { Catch, HttpException, Inject } from '@nestjs/common';
import type { ArgumentsHost, ExceptionFilter } from '@nestjs/common';
import { BrokenLaw } from '@skald/engine';
import type { Logger } from 'pino';
import { LOGGER } from '../injection';
import { asRejection, codeOfLaw } from '../requests/as-rejection';
import { requestOf, responseOf } from './exchange';
import type { HttpReply, HttpRequest } from './exchange';
import { httpProblem, Problem, unsupportedMediaType } from './problem';

@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(@Inject(LOGGER) private readonly logger: Logger) {}

  catch(error: unknown, host: ArgumentsHost): void {
    this.send(error, requestOf(host), host.switchToHttp().getResponse<HttpReply>());
  }

  send(error: unknown, request: HttpRequest, reply: HttpReply): void {
    const problem = problemOf(error, request);
    this.note(problem, error, request);
    if (responseOf(reply).headersSent) {
      // Too late for a status: breaking the connection is the one way left to say that the reply is not whole.
      responseOf(reply).destroy();
      return;
    }
    if (problem.more.retryAfterSeconds !== undefined) {
      reply.header('retry-after', String(problem.more.retryAfterSeconds));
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
    const reqId = request.id;
    if (error instanceof BrokenLaw) this.logger.error({ reqId, err: error }, 'A ruleset broke a law');
    else if (problem.status === 500) this.logger.error({ reqId, err: error }, 'A request failed');
    if (problem.status === 503) this.logger.warn({ reqId, cause: String(error) }, 'The store is unavailable');
  }
}

function problemOf(error: unknown, request: HttpRequest): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof BrokenLaw) {
    // What a rule threw may tell of a roll or a secret.
    const detail = request.skaldCaller?.role === 'operator' ? error.message : error.summary;
    const code = codeOfLaw(error);
    return new Problem(code === 'too-many-events' ? 422 : 500, code, detail);
  }
  const rejection = asRejection(error);
  if (rejection) return Problem.of(rejection);

  const status =
    error instanceof HttpException ? error.getStatus() : (error as { statusCode?: unknown }).statusCode;
  if (typeof status !== 'number' || status >= 500) {
    const where = request.id === undefined ? '' : ` under request ${request.id}`;
    return new Problem(500, 'internal-error', `the server failed; its log has the cause${where}`);
  }
  if (status === 415) return unsupportedMediaType();
  const route = `${request.method} ${request.url.split('?')[0] ?? ''}`;
  return httpProblem(status, status === 404 ? `there is no route ${route}` : (error as Error).message);
}
