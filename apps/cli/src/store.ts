import { existsSync } from 'node:fs';
import { readSettings, withWorkbench } from '@skald/server';
import type { Settings, Workbench } from '@skald/server';
import type { SettingOptions, StoreOptions } from './flags';
import { Refused } from './terminal';

/** The settings of the environment, with the flags that were given laid over them. */
export function settingsFrom({ port, host, store, data, content }: SettingOptions): Settings {
  const flags = {
    SKALD_PORT: port?.toString(),
    SKALD_HOST: host,
    SKALD_STORE: store,
    SKALD_DATA: data,
    SKALD_CONTENT: content,
  };
  return readSettings({
    ...process.env,
    ...Object.fromEntries(Object.entries(flags).filter(([, value]) => value !== undefined)),
  });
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
  return withWorkbench(settings, work);
}
