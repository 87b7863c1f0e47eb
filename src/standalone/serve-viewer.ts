import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fastifyStatic } from '@fastify/static';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { Problem } from '../http/problem';
import { PACKAGE_ROOT } from '../package-root';

const BUILT = join(PACKAGE_ROOT, 'dist/viewer');
/** The viewer's own routes. Each is the same page, which reads the rest from its URL. */
const PAGES = ['/', '/battles/:id', '/characters', '/characters/:id', '/audit', '/balance', '/verify'];
const API_PATH = /^\/v1(?:[/?]|$)/;
/** Vite writes this wherever a nonce belongs. */
const NONCE_PLACEHOLDER = 'SKALD_NONCE';

/** The nonce is for the style sheets that the component library makes as it runs. It lets no script in. */
function policyFor(nonce: string): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');
}

function sendPage(reply: FastifyReply, page: string): FastifyReply {
  const nonce = randomBytes(16).toString('base64');
  return reply
    .headers({
      'content-type': 'text/html; charset=utf-8',
      'content-security-policy': policyFor(nonce),
      'referrer-policy': 'no-referrer',
      'x-content-type-options': 'nosniff',
      'cache-control': 'no-store',
    })
    .send(page.replaceAll(NONCE_PLACEHOLDER, nonce));
}

/** Some programs accept `text/html` too, but only a browser that is loading a page begins its list like this. */
function asksForPage({ method, url, headers: { accept = '' } }: FastifyRequest): boolean {
  return method === 'GET' && accept.startsWith('text/html,application/xhtml+xml') && !API_PATH.test(url);
}

/** The page holds no data, so anyone may have it. What it shows comes from the API, with a token. */
export function serveViewer(fastify: FastifyInstance): void {
  const file = join(BUILT, 'index.html');
  const page = existsSync(file) ? readFileSync(file, 'utf8') : undefined;
  for (const route of PAGES) {
    fastify.get(route, (_request, reply) => {
      if (page === undefined) {
        throw new Problem(404, 'viewer-not-built', 'run `npm run build` for the viewer');
      }
      return sendPage(reply, page);
    });
  }
  if (page === undefined) return;
  fastify.addHook('onRequest', (request, reply, done) => {
    if (request.is404 && asksForPage(request)) void sendPage(reply.status(404), page);
    else done();
  });
  // Each file's name holds a hash of its content.
  void fastify.register(fastifyStatic, {
    root: join(BUILT, 'assets'),
    prefix: '/assets/',
    wildcard: false,
    index: false,
    decorateReply: false,
    immutable: true,
    maxAge: '1y',
  });
}
