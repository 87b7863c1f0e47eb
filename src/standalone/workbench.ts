import 'reflect-metadata';
import type { Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { pino } from 'pino';
import { openInstallation } from '../embedding/installation';
import { assemble } from '../embedding/skald.module';
import { Projector } from '../projections/projector';
import type { LoadedRulesets } from '../rulesets/loaded-rulesets';
import type { Settings } from '../settings/settings';

/** The games that Skald's own commands run with. */
export interface Games {
  readonly rulesets: LoadedRulesets;
  /** Their server parts. */
  readonly modules: readonly Type[];
}

/** The application without HTTP or background work: the same handlers, straight on the store. */
export interface Workbench {
  readonly commands: CommandBus;
  readonly queries: QueryBus;
  readonly projector: Projector;
  /** Any other provider, by its class. */
  get<Provider>(type: Type<Provider>): Provider;
}

export async function withWorkbench<Result>(
  settings: Settings,
  { rulesets, modules }: Games,
  work: (bench: Workbench) => Promise<Result>,
): Promise<Result> {
  const installation = await openInstallation({
    purpose: 'tool',
    settings,
    rulesets,
    logger: pino({ level: 'silent' }),
  });
  const app = await NestFactory.createApplicationContext(
    assemble({ useFactory: () => installation }, { modules }),
    {
      logger: false,
      abortOnError: false,
    },
  );
  const bench: Workbench = {
    commands: app.get(CommandBus),
    queries: app.get(QueryBus),
    projector: app.get(Projector),
    get: (type) => app.get(type),
  };
  return work(bench).finally(() => app.close());
}
