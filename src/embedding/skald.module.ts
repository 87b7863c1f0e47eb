import { Logger as NestLogger, Module } from '@nestjs/common';
import type { DynamicModule, FactoryProvider, ModuleMetadata, Type } from '@nestjs/common';
import { RouterModule } from '@nestjs/core';
import type { Game } from '@skald/engine';
import { pino } from 'pino';
import type { Logger } from 'pino';
import { AuditModule } from '../audit/audit.module';
import { BattlesModule } from '../battles/battles.module';
import { CatalogueModule } from '../catalogue/catalogue.module';
import { ErasureModule } from '../erasure/erasure.module';
import { FeedModule } from '../feed/feed.module';
import { HealthModule } from '../health/health.module';
import { ROUTE_PREFIX, ROUTED_MODULES } from '../injection';
import { OddsModule } from '../odds/odds.module';
import { ReportsModule } from '../reports/reports.module';
import { RerunsModule } from '../reruns/reruns.module';
import { loadRulesets } from '../rulesets/loaded-rulesets';
import { settingsOf } from '../settings/settings';
import { SetupError } from '../settings/setup-error';
import { SimulationsModule } from '../simulations/simulations.module';
import { SocketModule } from '../socket/socket.module';
import { WebhooksModule } from '../webhooks/webhooks.module';
import { openInstallation } from './installation';
import type { Installation } from './installation';
import { InstallationModule } from './installation.module';
import type { InstallationSource } from './installation.module';
import { SkaldService } from './skald.service';

/** Where the routes go, which Nest has to know before any factory runs. */
export interface SkaldRouting {
  /** What every route starts with: `skald` by default, as in `/skald/v1/battles`. */
  readonly prefix?: string;
  /** The server parts of games that have routes of their own: `TacticsModule` and `WargameModule`. */
  readonly modules?: readonly Type[];
}

/** Beside `rulesets`, each is the setting of that name: `apiKey` is `SKALD_API_KEY`. The environment is not read. */
export interface SkaldOptions {
  /** Games, or their modules by path or package name. Only a module can be simulated on worker threads. */
  readonly rulesets: readonly (Game | string)[];
  readonly store?: string;
  /** Newest first. */
  readonly secret?: string | readonly string[];
  /** Without one, the operator's routes are closed, and `SkaldService` is the only operator. */
  readonly apiKey?: string;
  readonly data?: string;
  readonly content?: string;
  readonly trustedKeys?: readonly string[];
  /** The origins of other pages that may open the socket. CORS is the host's. */
  readonly origins?: readonly string[];
  readonly rateLimit?: number;
  readonly maxStreams?: number;
  readonly maxStreamsPerToken?: number;
  readonly streamStallSeconds?: number;
  readonly cacheMb?: number;
  readonly workers?: number;
  readonly simulationWorkers?: number;
  readonly simulationQueue?: number;
  readonly webhookTimeoutSeconds?: number;
}

export type SkaldAsyncOptions = SkaldRouting &
  Pick<ModuleMetadata, 'imports'> &
  Pick<FactoryProvider<SkaldOptions>, 'useFactory' | 'inject'>;

/** Skald in a Nest application, on Fastify or Express. Import it once; any module can then inject `SkaldService`. */
@Module({ imports: [BattlesModule], providers: [SkaldService], exports: [SkaldService] })
export class SkaldModule {
  static forRoot({ prefix, modules, ...options }: SkaldOptions & SkaldRouting): DynamicModule {
    return SkaldModule.forRootAsync({ prefix, modules, useFactory: () => options });
  }

  static forRootAsync({
    prefix = 'skald',
    modules,
    imports,
    inject,
    useFactory,
  }: SkaldAsyncOptions): DynamicModule {
    const open = async (...given: unknown[]): Promise<Installation> => {
      const { rulesets: sources, ...options } = await useFactory(...given);
      if (!Array.isArray(sources) || sources.length === 0) {
        throw new SetupError('rulesets must list at least one game');
      }
      const settings = settingsOf(options, (field) => field);
      return openInstallation({
        purpose: 'embedded',
        settings,
        logger: intoNestsLog(),
        rulesets: await loadRulesets(sources),
      });
    };
    return assemble({ imports, inject, useFactory: open }, { prefix, modules });
  }
}

/** @internal The one application, whether a host, `skald serve` or another command runs it. */
export function assemble(
  source: InstallationSource,
  { prefix = '', modules = [] }: SkaldRouting,
): DynamicModule {
  const routed = [
    HealthModule,
    BattlesModule,
    SocketModule,
    ...modules,
    CatalogueModule,
    AuditModule,
    FeedModule,
    WebhooksModule,
    ReportsModule,
    RerunsModule,
    ErasureModule,
    OddsModule,
    SimulationsModule,
  ];
  return {
    module: SkaldModule,
    global: true,
    imports: [
      InstallationModule.from(source),
      ...routed,
      RouterModule.register(routed.map((module) => ({ path: prefix, module }))),
    ],
    providers: [
      { provide: ROUTED_MODULES, useValue: routed },
      { provide: ROUTE_PREFIX, useValue: prefix },
    ],
    exports: [ROUTE_PREFIX],
  };
}

function intoNestsLog(): Logger {
  const nest = new NestLogger('Skald');
  const write = (line: string): void => {
    const { level, msg, err, ...more } = JSON.parse(line) as {
      level: number;
      msg: string;
      err?: { stack?: string };
    };
    const message = Object.keys(more).length > 0 ? `${msg} ${JSON.stringify(more)}` : msg;
    if (level >= 50) nest.error(message, err?.stack);
    else nest[level >= 40 ? 'warn' : 'log'](message);
  };
  return pino({ base: null, timestamp: false }, { write });
}
