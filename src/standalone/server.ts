import 'reflect-metadata';
import type { AddressInfo } from 'node:net';
import type { INestApplication } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { SwaggerModule } from '@nestjs/swagger';
import type { OpenAPIObject } from '@nestjs/swagger';
import type { FastifyInstance } from 'fastify';
import type { Logger } from 'pino';
import { collectDefaultMetrics } from 'prom-client';
import { Callers } from '../access/callers';
import { openInstallation } from '../embedding/installation';
import type { Installation } from '../embedding/installation';
import { assemble } from '../embedding/skald.module';
import { ProblemFilter } from '../http/problem.filter';
import { GAME_CONTENT } from '../injection';
import { forTrying } from '../openapi/for-trying';
import { skaldOpenApi } from '../openapi/openapi';
import { Metrics } from '../operations/metrics';
import { DRAIN_MS } from '../operations/shutdown';
import { isLoopback } from '../settings/settings';
import type { Settings } from '../settings/settings';
import { SetupError } from '../settings/setup-error';
import { createAdapter } from './create-adapter';
import { refuseForeignRequests } from './foreign-requests';
import { guardOtherRoutes } from './guard-other-routes';
import { logRequests } from './request-log';
import { serveViewer } from './serve-viewer';
import type { Games } from './workbench';

export interface RunningServer {
  readonly url: string;
  /** Answers the requests under way, takes no more, and lets go of the store. */
  stop(): Promise<void>;
}

export async function startServer(
  settings: Settings,
  { rulesets, modules }: Games,
  logger: Logger,
): Promise<RunningServer> {
  const { host, apiKey } = settings;
  if (apiKey === undefined && !isLoopback(host)) {
    throw new SetupError(
      `Without SKALD_API_KEY anyone is the operator, so the server listens on loopback only, not on ${host}.`,
    );
  }
  const installation = await openInstallation({ purpose: 'server', settings, rulesets, logger });
  const app = await createApp(installation, modules);
  const stop = (): Promise<void> => drain(app);
  try {
    await app.init();
    await listen(app, settings);
  } catch (error) {
    await stop();
    throw error;
  }
  const address = app.getHttpServer().address() as AddressInfo;
  return { url: `http://${host.includes(':') ? `[${host}]` : host}:${address.port}`, stop };
}

async function listen(app: NestFastifyApplication, { host, port }: Settings): Promise<void> {
  await app.listen({ host, port, backlog: 4096 }).catch((error: unknown) => {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new SetupError(
      `Cannot serve on ${host}:${port}: ${code === 'EADDRINUSE' ? 'that port is in use' : message}.`,
    );
  });
}

async function createApp(
  installation: Installation,
  modules: Games['modules'],
): Promise<NestFastifyApplication> {
  const { settings, logger } = installation;
  const problems = new ProblemFilter(logger);
  // The request log says all that there is to say below a warning.
  const adapter = createAdapter(
    logger.child({}, { level: logger.isLevelEnabled('warn') ? 'warn' : logger.level }),
    problems,
  );
  const options = { logger: false, bodyParser: false, abortOnError: false } as const;
  const app = await NestFactory.create<NestFastifyApplication>(
    assemble({ useFactory: () => installation }, { modules }),
    adapter,
    options,
  );
  const fastify = adapter.getInstance();

  const metrics = app.get(Metrics);
  collectDefaultMetrics({ register: metrics.registry });
  logRequests(fastify, logger, metrics);
  if (settings.apiKey === undefined) refuseForeignRequests(fastify, settings);
  guardOtherRoutes(fastify, app.get(Callers), settings);
  if (settings.origins.length > 0) {
    const exposedHeaders = ['Retry-After', 'X-Request-Id'];
    app.enableCors({
      origin: [...settings.origins],
      methods: ['GET', 'POST', 'PUT', 'DELETE'],
      exposedHeaders,
      maxAge: 600,
    });
  }
  // For what reaches no controller.
  app.useGlobalFilters(problems);
  serveOpenApi(app, fastify);
  serveViewer(fastify);
  return app;
}

/** The document is at `/openapi.json`, and a page to browse it at `/docs`. It is built when first asked for. */
function serveOpenApi(app: INestApplication, fastify: FastifyInstance): void {
  let document: OpenAPIObject | undefined;
  let bytes: Buffer | undefined;
  const documentOf = (): OpenAPIObject => (document ??= skaldOpenApi(app));
  // Nest's own route would write it out anew for each request.
  fastify.get('/openapi.json', (_request, reply) =>
    reply.type('application/json; charset=utf-8').send((bytes ??= Buffer.from(JSON.stringify(documentOf())))),
  );
  SwaggerModule.setup('docs', app, () => forTrying(documentOf(), app.get(GAME_CONTENT)), {
    raw: false,
    customSiteTitle: 'Skald API',
    swaggerOptions: { validatorUrl: null, defaultModelsExpandDepth: 0 },
  });
}

async function drain(app: NestFastifyApplication): Promise<void> {
  const server = app.getHttpServer();
  // A kept-alive connection goes idle when its last request is answered, and would then hold the server open.
  const closingIdle = setInterval(() => server.closeIdleConnections(), 50);
  const overtime = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await app.close().finally(() => {
    clearInterval(closingIdle);
    clearTimeout(overtime);
  });
}
