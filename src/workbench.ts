import 'reflect-metadata';
import { NestFactory } from '@nestjs/core';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { pino } from 'pino';
import { AppModule } from './app.module';
import { openInstallation } from './installation';
import { Projector } from './projections/projector';
import type { Settings } from './settings/settings';

/** The application without HTTP or background work: the same handlers, straight on the store. */
export interface Workbench {
  readonly commands: CommandBus;
  readonly queries: QueryBus;
  readonly projector: Projector;
}

export async function withWorkbench<Result>(
  settings: Settings,
  work: (bench: Workbench) => Promise<Result>,
): Promise<Result> {
  const installation = await openInstallation(settings, pino({ level: 'silent' }));
  try {
    const app = await NestFactory.createApplicationContext(AppModule.of(installation), {
      logger: false,
      abortOnError: false,
    });
    const bench = {
      commands: app.get(CommandBus),
      queries: app.get(QueryBus),
      projector: app.get(Projector),
    };
    return await work(bench).finally(() => app.close());
  } finally {
    await installation.storage.close();
  }
}
