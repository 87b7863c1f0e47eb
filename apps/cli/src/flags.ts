import { InvalidArgumentError } from 'commander';
import type { Command } from 'commander';

export interface RulesetOption {
  readonly ruleset?: readonly string[];
}

export interface StoreOptions extends RulesetOption {
  readonly store?: string;
  readonly data?: string;
}

export interface ContentOption extends RulesetOption {
  readonly content?: string;
}

export interface RulebookOption {
  readonly rulebook?: string;
}

export interface SettingOptions extends StoreOptions, ContentOption {
  readonly port?: number;
  readonly host?: string;
}

export interface JsonOption {
  readonly json?: boolean;
}

export interface RulesVersionOption {
  readonly rulesVersion?: number;
}

export interface MetadataOption {
  /** As the parameters of a query. */
  readonly metadata?: Readonly<Record<string, string>>;
}

export const DEFAULT_RUNS = 1000;

export function withStoreOptions(command: Command): Command {
  return command
    .option('--store <url>', 'sqlite:<path>, postgres://… or kurrentdb://… (SKALD_STORE)')
    .option('--data <folder>', 'the folder for the default store and generated secret (SKALD_DATA, ./data)');
}

export const JSON_FLAG = ['--json', 'print JSON'] as const;
export const VIEW_FLAG = [
  '--view <id>',
  'in a battle with secrets, only what this team, or spectators, was shown',
] as const;
export const CONTENT_FLAG = [
  '--content <folder>',
  "content to lay over the games' own (SKALD_CONTENT)",
] as const;
export const RULEBOOK_FLAG = [
  '--rulebook <id>',
  'a rulebook to use in place of the default content; skald rulebooks lists them',
] as const;
export const RULESET_FLAG = [
  '--ruleset <module>',
  'a game to load beside the shipped ones, by its path or package name; may be repeated (SKALD_RULESETS)',
  collect,
] as const;
export const KEY_FLAG = [
  '--key <key>',
  'a public key to trust: its keyId, or a file with that, its PEM or the reply of /v1/keys; may be repeated',
  collect,
] as const;
export const RULES_VERSION_FLAG = [
  '--rules-version <n>',
  'the version of the rules to play by (the newest)',
  wholeNumber(1, 2 ** 31 - 1),
] as const;

export const METADATA_FLAG = [
  '--metadata <key=value>',
  'only those with this metadata; may be repeated',
  (text: string, earlier: MetadataOption['metadata'] = {}): Record<string, string> => {
    const [, key, value = ''] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
    if (key === undefined) throw new InvalidArgumentError('It must be a key, = and a value.');
    return { ...earlier, [`metadata.${key}`]: value };
  },
] as const;

function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

export function inches(text: string): number {
  const written = /^(\d+(?:\.\d+)?)"?$/.exec(text.trim())?.[1];
  if (written !== undefined && Number(written) <= 1000) return Number(written);
  throw new InvalidArgumentError('It must be a number of inches from 0 to 1000, such as 12 or 9.5.');
}
