import { STATUS_CODES } from 'node:http';
import { Catch, HttpException } from '@nestjs/common';
import type { ArgumentsHost, ExceptionFilter } from '@nestjs/common';
import { EndlessCommand, UnknownRules } from '@skald/engine';
import { AppendTooLarge, StoreUnavailable, VersionConflict } from '@skald/event-store';
import type { FastifyReply } from 'fastify';
import { Problem, versionConflict } from './problem';
import type { ProblemBody } from './problem';

/** What Fastify and Nest refuse before any handler runs. */
const FRAMEWORK_CODES: Readonly<Record<number, string>> = {
  404: 'route-not-found',
  408: 'request-timeout',
  413: 'body-too-large',
  414: 'url-too-long',
  415: 'unsupported-media-type',
  431: 'headers-too-large',
};

@Catch()
export class ProblemFilter implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): void {
    sendProblem(host.switchToHttp().getResponse<FastifyReply>(), error);
  }
}

export function sendProblem(reply: FastifyReply, error: unknown): void {
  const problem = problemOf(error, reply);
  const reqId = reply.request.id;
  if (problem.status === 500) reply.log.error({ reqId, err: error }, 'A request failed');
  if (problem.status === 503) reply.log.warn({ reqId, cause: String(error) }, 'The store is unavailable');
  if (reply.raw.headersSent) {
    // Too late for a status: breaking the connection is the one way left to say that the reply is not whole.
    reply.raw.destroy();
    return;
  }
  if (problem.more.retryAfterSeconds !== undefined) {
    reply.header('retry-after', problem.more.retryAfterSeconds);
  }
  if (problem.status === 401) reply.header('www-authenticate', 'Bearer');
  reply.removeHeader('content-disposition');
  void reply
    .status(problem.status)
    .type('application/problem+json')
    .send(JSON.stringify(bodyOf(problem)));
}

export function bodyOf({
  status,
  code,
  message,
  more: { retryAfterSeconds, ...more },
}: Problem): ProblemBody {
  return {
    type: 'about:blank',
    title: STATUS_CODES[status] ?? 'Error',
    status,
    code,
    detail: message,
    ...more,
  };
}

export function frameworkProblem(status: number, detail: string): Problem {
  return new Problem(status, FRAMEWORK_CODES[status] ?? 'malformed-request', detail);
}

function problemOf(error: unknown, { request }: FastifyReply): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof StoreUnavailable) {
    const detail = 'the store cannot be reached; it is safe to retry with the same Idempotency-Key';
    return new Problem(503, 'store-unavailable', detail, { retryAfterSeconds: 1 });
  }
  if (error instanceof VersionConflict) return versionConflict(error.expectedVersion, error.currentVersion);
  if (error instanceof AppendTooLarge || error instanceof EndlessCommand) {
    return new Problem(
      422,
      'too-many-events',
      `this would store more than can be stored at once: ${error.message}`,
    );
  }
  if (error instanceof UnknownRules) return new Problem(409, 'unknown-rules', error.message);

  const status =
    error instanceof HttpException ? error.getStatus() : (error as { statusCode?: unknown }).statusCode;
  if (typeof status !== 'number' || status >= 500) {
    return new Problem(
      500,
      'internal-error',
      `the server failed; its log has the cause under request ${request.id}`,
    );
  }
  const details: Record<number, string> = {
    404: `there is no route ${request.method} ${request.url.split('?')[0] ?? ''}`,
    413: `the body is over this route's limit of ${request.routeOptions.bodyLimit} bytes`,
    415: 'the body must be sent as Content-Type: application/json',
  };
  return frameworkProblem(status, details[status] ?? (error as Error).message);
}
