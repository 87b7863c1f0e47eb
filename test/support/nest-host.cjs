// Somebody else's Nest application, with all the global things that one tends to have, and Skald under /api/combat.
const {
  Body,
  Catch,
  Controller,
  Get,
  Inject,
  Module,
  Post,
  ValidationPipe,
  VERSION_NEUTRAL,
  VersioningType,
} = require('@nestjs/common');
const { ApplicationConfig, NestFactory } = require('@nestjs/core');
const { CommandBus, CqrsModule } = require('@nestjs/cqrs');
const { ExpressAdapter } = require('@nestjs/platform-express');
const { FastifyAdapter } = require('@nestjs/platform-fastify');
const {
  isSkaldRoute,
  SkaldModule,
  skaldOpenApi,
  SkaldService,
  TacticsModule,
  WargameModule,
} = require('skald/nest');
const { wargame } = require('skald/wargame');
const { WebSocketServer } = require('ws');

const { PLATFORM, DATA, SKALD_API_KEY, BARE } = process.env;
let app;

class HostController {
  constructor(skald) {
    this.skald = skald;
    this.seen = [];
    skald.events$.subscribe((event) => this.seen.push(event));
  }

  async onModuleInit() {
    this.early = await this.skald.createBattle({ scenario: 'ford-patrol' });
  }

  about() {
    const config = app.get(ApplicationConfig, { strict: false });
    const globals = ['Guards', 'Pipes', 'Filters', 'Interceptors'].map(
      (kind) => config[`getGlobal${kind}`]().length,
    );
    return { globals, early: this.early, seen: this.seen, document: skaldOpenApi(app) };
  }

  echo(body) {
    return { body };
  }

  fail() {
    throw new Error('of the host');
  }

  call({ method, given }) {
    return this.skald[method](...given).then(
      (result) => ({ result }),
      ({ name, kind, code }) => ({ error: { name, kind, code } }),
    );
  }
}

const { prototype } = HostController;
Controller({ path: 'v1/battles', version: VERSION_NEUTRAL })(HostController);
Inject(SkaldService)(HostController, undefined, 0);
Inject(CommandBus)(HostController, undefined, 1);
for (const [name, Route] of Object.entries({ about: Get, fail: Get, echo: Post, call: Post })) {
  Route(name)(prototype, name, Object.getOwnPropertyDescriptor(prototype, name));
  if (Route === Post) Body()(prototype, name, 0);
}

class HostFilter {
  catch(error, host) {
    host
      .switchToHttp()
      .getResponse()
      .status(error.getStatus?.() ?? error.statusCode ?? 500)
      .send({ from: 'the host' });
  }
}
Catch()(HostFilter);

class ConfigModule {}
Module({ providers: [{ provide: 'folder', useValue: DATA }], exports: ['folder'] })(ConfigModule);

class AppModule {}
Module({
  imports: [
    CqrsModule.forRoot(),
    SkaldModule.forRootAsync({
      prefix: 'combat',
      modules: BARE ? [] : [TacticsModule, WargameModule],
      imports: [ConfigModule],
      inject: ['folder'],
      useFactory: async (data) => ({
        rulesets: BARE ? [wargame] : [require.resolve('skald/tactics'), wargame],
        data,
        apiKey: SKALD_API_KEY,
        origins: ['https://game.example'],
        rateLimit: 0,
      }),
    }),
  ],
  controllers: [HostController],
})(AppModule);

async function main() {
  const adapter = PLATFORM === 'express' ? new ExpressAdapter() : new FastifyAdapter();
  app = await NestFactory.create(AppModule, adapter, { logger: ['error'], bodyParser: !BARE });
  app.setGlobalPrefix('api');
  app.enableVersioning({ type: VersioningType.URI, defaultVersion: '7' });
  app.useGlobalPipes(new ValidationPipe({ whitelist: true, forbidNonWhitelisted: true, transform: true }));
  app.useGlobalFilters(new HostFilter());
  app.useGlobalGuards({
    canActivate: (context) =>
      isSkaldRoute(context) || context.switchToHttp().getRequest().headers.authorization === 'Bearer host',
  });
  new WebSocketServer({ server: app.getHttpServer(), path: '/v1/socket' }).on('connection', (socket) => {
    socket.send('from the host');
    socket.close();
  });
  app.enableShutdownHooks();
  await app.listen(0, '127.0.0.1');
  console.log(`Listening at ${await app.getUrl()}`);
}
void main();
