import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { install, Rulesets } from '@skald/engine';
import type { Game, Ruleset } from '@skald/engine';
import { PACKAGE_ROOT } from '../package-root';
import { SetupError } from '../settings/setup-error';

const SKALDS_CODE = join(PACKAGE_ROOT, 'dist');

/** The one registry of a process. Code gets into it from the settings alone, never because data names it. */
export class LoadedRulesets extends Rulesets {
  constructor(
    games: readonly Game[],
    private readonly modules: ReadonlyMap<string, string | undefined>,
  ) {
    super(games);
  }

  /** The URL that a worker thread can load a ruleset from. There is none for one that was given as an object. */
  moduleOf(id: string): string | undefined {
    return this.modules.get(id);
  }
}

/** Each source is a game, or its module: a path or a package's name, found from the working folder. */
export async function loadRulesets(sources: readonly (Game | string)[]): Promise<LoadedRulesets> {
  const games: Game[] = [];
  const modules = new Map<string, string | undefined>();
  const names = new Map<string, string>();
  for (const [index, source] of sources.entries()) {
    const name = typeof source === 'string' ? source : `rulesets[${index}]`;
    let id: string;
    try {
      const url = typeof source === 'string' ? await locate(source) : undefined;
      const game = url === undefined ? requireGame(source) : await importGame(url);
      ({ id } = install(game).newest);
      games.push(game);
      modules.set(id, url);
    } catch (cause) {
      throw new SetupError(`Cannot load the ruleset ${name}: ${explain(cause)}`, { cause });
    }
    const twin = names.get(id);
    if (twin !== undefined) {
      throw new SetupError(
        `Two rulesets have the id "${id}": ${twin} and ${name}. Versions of one game go in one plugin, as { versions: […] }.`,
      );
    }
    names.set(id, name);
  }
  return new LoadedRulesets(games, modules);
}

export async function importGame(url: string): Promise<Game> {
  const { default: exported } = (await import(url)) as { default?: { default?: unknown } };
  // A module that was compiled to CommonJS has its default export one level down.
  return requireGame(exported?.default ?? exported);
}

async function locate(source: string): Promise<string> {
  const path = resolve(source);
  const isPath =
    /^\.{1,2}([\\/]|$)/.test(source) || path === source || (/\.[cm]?[jt]s$/.test(source) && existsSync(path));
  if (!isPath) return (await import('import-meta-resolve')).resolve(source, pathToFileURL(resolve('_')).href);
  try {
    return pathToFileURL(createRequire(path).resolve(path)).href;
  } catch {
    throw new Error(
      existsSync(path) ? `the folder ${path} has no main module; is it built?` : `there is no file ${path}`,
    );
  }
}

function requireGame(exported: unknown): Game {
  const { versions = [exported] } = (exported ?? {}) as { versions?: unknown };
  const isRuleset = (version: Partial<Ruleset> | null | undefined): boolean =>
    typeof version?.id === 'string' &&
    typeof version.decide === 'function' &&
    typeof version.schemas === 'object';
  if (Array.isArray(versions) && versions.every(isRuleset)) return exported as Game;
  throw new Error('its default export must be what defineRuleset returns, or a plugin: { versions: […] }');
}

function explain(cause: unknown): string {
  if (!(cause instanceof Error)) return String(cause);
  if ((cause as NodeJS.ErrnoException).code === 'ERR_UNKNOWN_FILE_EXTENSION') {
    return 'this Node cannot run TypeScript, so compile it and name the JavaScript';
  }
  const places = cause.stack?.match(/(?<=\n +at (?:.* \()?)[^\n(]+:\d+:\d+/g) ?? [];
  const inGame = places.find((place) => !/^node:|node_modules/.test(place) && !place.includes(SKALDS_CODE));
  return cause.message + (inGame === undefined ? '' : ` (at ${inGame})`);
}
