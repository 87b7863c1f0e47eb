import { existsSync } from 'node:fs';
import { readSettings, startServer, withWorkbench } from '@skald/server';
import type { Games, RunningServer, Settings, Workbench } from '@skald/server';
import { TacticsModule } from '@skald/tactics-server';
import { WargameModule } from '@skald/wargame-server';
import type { Logger } from 'pino';
import type { SettingOptions, StoreOptions } from './flags';
import { rulesetsFrom } from './rulesets';
import { Refused } from './terminal';

/** The settings of the environment, with the flags that were given laid over them. */
export function settingsFrom({ port, host, store, data, content, ruleset }: SettingOptions): Settings {
  const flags = {
    SKALD_PORT: port?.toString(),
    SKALD_HOST: host,
    SKALD_STORE: store,
    SKALD_DATA: data,
    SKALD_CONTENT: content,
  };
  const settings = readSettings({
    ...process.env,
    ...Object.fromEntries(Object.entries(flags).filter(([, value]) => value !== undefined)),
  });
  // Not through the variable, since a path may hold a comma.
  return Object.assign(settings, ruleset && { rulesets: ruleset });
}

async function gamesOf({ rulesets }: Settings): Promise<Games> {
  return { rulesets: await rulesetsFrom({ ruleset: rulesets }), modules: [TacticsModule, WargameModule] };
}

export async function serve(settings: Settings, logger: Logger): Promise<RunningServer> {
  return startServer(settings, await gamesOf(settings), logger);
}

export async function withStore<Result>(
  settings: Settings,
  work: (bench: Workbench) => Promise<Result>,
): Promise<Result> {
  return withWorkbench(settings, await gamesOf(settings), work);
}

/** Opens a store that is there already. Looking something up in the wrong folder should not create one. */
export function withExistingStore<Result>(
  options: StoreOptions,
  work: (bench: Workbench) => Promise<Result>,
): Promise<Result> {
  const settings = settingsFrom(options);
  const path = /^sqlite:(.+)/.exec(settings.storeUrl)?.[1];
  if (path !== undefined && !existsSync(path)) {
    throw new Refused(`there is no store at ${path}; name one with --store or --data`);
  }
  return withStore(settings, work);
}
