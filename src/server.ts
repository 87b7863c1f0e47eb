import 'reflect-metadata';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import type { Logger } from 'pino';
import { collectDefaultMetrics } from 'prom-client';
import { refuseForeignRequests } from './access/foreign-requests';
import { AppModule } from './app.module';
import { createAdapter } from './http/create-adapter';
import { DtoPipe } from './http/dto.pipe';
import { ProblemFilter } from './http/problem.filter';
import { openInstallation } from './installation';
import type { Installation } from './installation';
import { serveOpenApi } from './openapi/openapi';
import { BackgroundWork } from './operations/background-work';
import { Metrics } from './operations/metrics';
import { logRequests } from './operations/request-log';
import { Shutdown } from './operations/shutdown';
import { Projector } from './projections/projector';
import { isLoopback } from './settings/settings';
import type { Settings } from './settings/settings';
import { SetupError } from './settings/setup-error';
import { serveViewer } from './viewer/serve-viewer';

/** How long requests and background work have to finish, once the server is stopping. */
const DRAIN_MS = 8000;

export interface RunningServer {
  readonly url: string;
  /** Answers the requests under way, takes no more, and lets go of the store. */
  stop(): Promise<void>;
}

export async function startServer(settings: Settings, logger: Logger): Promise<RunningServer> {
  const { host, apiKey } = settings;
  if (apiKey === undefined && !isLoopback(host)) {
    throw new SetupError(
      `Without SKALD_API_KEY anyone is the operator, so the server listens on loopback only, not on ${host}.`,
    );
  }
  const installation = await openInstallation(settings, logger);
  const app = await createApp(installation);
  const stop = (): Promise<void> => drain(app).finally(() => installation.storage.close());
  try {
    await app.get(Projector).checkHistory();
    await listen(app, settings);
  } catch (error) {
    await stop();
    throw error;
  }
  app.get(BackgroundWork).start();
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

async function createApp(installation: Installation): Promise<NestFastifyApplication> {
  const { settings, logger } = installation;
  // The request log says all that there is to say below a warning.
  const adapter = createAdapter(
    logger.child({}, { level: logger.isLevelEnabled('warn') ? 'warn' : logger.level }),
  );
  const options = { logger: false, bodyParser: false, abortOnError: false } as const;
  const app = await NestFactory.create<NestFastifyApplication>(AppModule.of(installation), adapter, options);
  const fastify = adapter.getInstance();

  const metrics = app.get(Metrics);
  collectDefaultMetrics({ register: metrics.registry });
  logRequests(fastify, logger, metrics);
  if (settings.apiKey === undefined) refuseForeignRequests(fastify, settings);
  if (settings.origins.length > 0) {
    const exposedHeaders = ['Retry-After', 'X-Request-Id'];
    app.enableCors({
      origin: [...settings.origins],
      methods: ['GET', 'POST', 'DELETE'],
      exposedHeaders,
      maxAge: 600,
    });
  }
  app.useGlobalFilters(new ProblemFilter());
  app.useGlobalPipes(new DtoPipe());
  serveOpenApi(app);
  serveViewer(fastify);
  return app;
}

async function drain(app: NestFastifyApplication): Promise<void> {
  const shutdown = app.get(Shutdown);
  const server = app.getHttpServer();
  shutdown.begin();
  // A kept-alive connection goes idle when its last request is answered, and would then hold the server open.
  const closingIdle = setInterval(() => server.closeIdleConnections(), 50);
  const overtime = sleep(DRAIN_MS, undefined, { ref: false }).then(() => server.closeAllConnections());
  await app.close();
  clearInterval(closingIdle);
  // Background work is safe to cut short, and with a silent store each piece of it would wait out a timeout.
  await Promise.race([shutdown.drained(), overtime]);
}
