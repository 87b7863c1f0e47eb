import { existsSync } from 'node:fs';
import { formatContentProblem } from '@skald/engine';
import { INSTALLED_RULESETS, readSettings, requireGameContent, withWorkbench } from '@skald/server';
import type { GameContent, Settings, Workbench } from '@skald/server';
import { wargame } from '@skald/wargame';
import type { WargameContent } from '@skald/wargame';
import { InvalidArgumentError } from 'commander';
import type { Command } from 'commander';
import { complain, Refused } from './terminal';

export interface StoreOptions {
  readonly store?: string;
  readonly data?: string;
}

export interface SettingOptions extends StoreOptions {
  readonly port?: number;
  readonly host?: string;
  readonly content?: string;
}

export interface JsonOption {
  readonly json?: boolean;
}

export function withStoreOptions(command: Command): Command {
  return command
    .option('--store <url>', 'sqlite:<path>, postgres://… or kurrentdb://… (SKALD_STORE)')
    .option('--data <folder>', 'the folder for the default store and generated secret (SKALD_DATA, ./data)');
}

export const JSON_FLAG = ['--json', 'print JSON'] as const;
export const CONTENT_FLAG = [
  '--content <folder>',
  'content to lay over the shipped content (SKALD_CONTENT)',
] as const;

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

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

/** The content that a server would have, with any more folders laid over it. Warnings go to standard error. */
export function contentFrom({ content }: SettingOptions, ...more: string[]): GameContent {
  const game = requireGameContent(INSTALLED_RULESETS, [settingsFrom({ content }).content, ...more]);
  for (const warning of game.problems) complain(formatContentProblem(warning));
  return game;
}

export function wargameContentFrom(options: SettingOptions): WargameContent {
  return contentFrom(options).contents.get(wargame.id)?.compiled as WargameContent;
}
