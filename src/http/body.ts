import { RouteConfig } from '@nestjs/platform-fastify';
import { holdsMoreThan, isStorable, shorten } from '@skald/engine';
import type { FastifyInstance } from 'fastify';
import { invalidRequest, Problem } from './problem';
import { frameworkProblem } from './problem.filter';

export const BODY_LIMIT = 4 * 1024 * 1024;
export const COMMAND_BODY_LIMIT = 16 * 1024;
const MAX_DEPTH = 32;
/** The work of checking a body goes by its values, and 4 MiB has room for two million. */
export const MAX_VALUES = 250_000;

interface BodyOptions {
  readonly limit?: number;
  /** The route takes a file, as text or JSON, and gets its bytes. */
  readonly isFile?: boolean;
}

export function TakesBody(body: BodyOptions): MethodDecorator {
  return RouteConfig({ body });
}

function bodyOptionsOf(config: unknown): BodyOptions {
  return (config as { body?: BodyOptions } | undefined)?.body ?? {};
}

export function readBodies(fastify: FastifyInstance): void {
  fastify.addHook('onRoute', (route) => {
    route.bodyLimit = bodyOptionsOf(route.config).limit ?? BODY_LIMIT;
  });
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('application/json', { parseAs: 'buffer' }, (request, bytes: Buffer, done) => {
    const outcome = bodyOptionsOf(request.routeOptions.config).isFile ? bytes : parseJson(bytes);
    if (outcome instanceof Problem) done(outcome);
    else done(null, outcome);
  });
  fastify.addContentTypeParser('text/plain', { parseAs: 'buffer' }, (request, bytes: Buffer, done) => {
    if (bodyOptionsOf(request.routeOptions.config).isFile) done(null, bytes);
    else done(frameworkProblem(415, 'the body must be sent as Content-Type: application/json'));
  });
}

const utf8 = new TextDecoder('utf-8', { fatal: true });

function parseJson(bytes: Buffer): unknown {
  if (bytes.length === 0) return undefined;
  let body: unknown;
  try {
    body = JSON.parse(utf8.decode(bytes));
  } catch (error) {
    const cause = error instanceof SyntaxError ? error.message : 'it is not UTF-8';
    return new Problem(400, 'malformed-json', `the body is not JSON: ${cause}`);
  }
  const path: (string | number)[] = [];
  const message = flawIn(body, path);
  if (message !== undefined) return invalidRequest([{ path, message }]);
  return holdsMoreThan(MAX_VALUES, body) ? tooManyValues('the body') : body;
}

export function tooManyValues(what: string): Problem {
  return invalidRequest([{ path: [], message: `${what} must hold at most ${MAX_VALUES} JSON values` }]);
}

/** What no part of a body may be, whatever its route. On a flaw, `path` is left pointing at it. */
function flawIn(value: unknown, path: (string | number)[]): string | undefined {
  if (typeof value === 'string') {
    return isStorable(value) ? undefined : 'holds a NUL or half of a surrogate pair';
  }
  if (typeof value === 'number') return Number.isFinite(value) ? undefined : 'is too large a number';
  if (typeof value !== 'object' || value === null) return undefined;
  if (path.length === MAX_DEPTH) return `is nested more than ${MAX_DEPTH} deep`;
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    if (key === '__proto__' || (typeof key === 'string' && !isStorable(key))) {
      return `has a field named ${JSON.stringify(shorten(key))}, which cannot be stored`;
    }
    path.push(key);
    const flaw = flawIn((value as Record<string | number, unknown>)[key], path);
    if (flaw !== undefined) return flaw;
    path.pop();
  }
  return undefined;
}
