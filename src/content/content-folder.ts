import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import {
  compareText,
  contentFileName,
  contentFilesOf,
  formatContentProblem,
  loadContent,
  unknownContentFile,
} from '@skald/engine';
import type { ContentFile, ContentProblem, PinnedContent, Rulesets } from '@skald/engine';
import { PACKAGE_ROOT } from '../package-root';
import { SetupError } from '../settings/setup-error';
import { readScenario } from './scenario';
import type { Scenario } from './scenario';

const SHIPPED_CONTENT = join(PACKAGE_ROOT, 'config');

/** The shipped content, with any folder of the user's laid over it. */
export interface GameContent {
  /** By ruleset. One whose files have errors is absent. */
  readonly contents: ReadonlyMap<string, PinnedContent>;
  /** By ruleset, the files that its content came from, for uploads to be laid over. */
  readonly layers: ReadonlyMap<string, readonly (readonly ContentFile[])[]>;
  readonly scenarios: readonly Scenario[];
  readonly problems: readonly ContentProblem[];
}

interface Folder {
  readonly files: ContentFile[];
  readonly scenarios: ContentFile[];
}

export function readGameContent(
  rulesets: Rulesets,
  userFolders: readonly (string | undefined)[],
): GameContent {
  const problems: ContentProblem[] = [];
  const paths = [SHIPPED_CONTENT, ...userFolders.filter((path) => path !== undefined)];
  const folders = paths.map((path) => readFolder(path, rulesets, problems));

  const contents = new Map<string, PinnedContent>();
  const layers = new Map<string, ContentFile[][]>();
  for (const ruleset of rulesets.current) {
    const names = contentFilesOf(ruleset.contentFormat);
    const own = folders.map(({ files }) => files.filter(({ path }) => names.has(contentFileName(path))));
    const loaded = loadContent(ruleset, own);
    layers.set(ruleset.id, own);
    for (const problem of loaded.problems) problems.push(problem);
    if (loaded.content) contents.set(ruleset.id, loaded.content);
  }

  const scenarios = new Map<string, Scenario>();
  for (const folder of folders) {
    const seen = new Map<string, string>();
    for (const file of folder.scenarios) {
      const scenario = readScenario(file, rulesets, contents, problems);
      if (!scenario) continue;
      const twin = seen.get(scenario.id);
      const message = `"${scenario.id}" is defined already, in ${String(twin)}`;
      if (twin !== undefined) {
        problems.push({ severity: 'error', file: file.path, line: 1, path: 'id', message });
      }
      seen.set(scenario.id, file.path);
      scenarios.set(scenario.id, scenario);
    }
  }
  return { contents, layers, scenarios: [...scenarios.values()], problems };
}

/** The content, or every problem with it. */
export function requireGameContent(
  rulesets: Rulesets,
  userFolders: readonly (string | undefined)[],
): GameContent {
  const content = readGameContent(rulesets, userFolders);
  if (content.problems.every(({ severity }) => severity === 'warning')) return content;
  throw new SetupError(['The content has errors:', ...content.problems.map(formatContentProblem)].join('\n'));
}

/** Content files lie in the folder itself, or in a subfolder named after their ruleset. */
function readFolder(root: string, rulesets: Rulesets, problems: ContentProblem[]): Folder {
  const known = rulesets.current.flatMap(({ contentFormat }) => [...contentFilesOf(contentFormat).keys()]);
  const folder: Folder = { files: [], scenarios: [] };
  const take = (path: string, into: ContentFile[], isKnown: boolean): void => {
    if (isKnown && !isFolder(path)) into.push({ path, body: reading(path, () => readFileSync(path)) });
    else problems.push(unknownContentFile(path, known));
  };
  const takeContent = (path: string): void => take(path, folder.files, known.includes(contentFileName(path)));

  for (const path of entriesOf(root)) {
    const name = isFolder(path) ? contentFileName(path) : undefined;
    if (name === 'scenarios') {
      for (const file of entriesOf(path)) take(file, folder.scenarios, /\.json$/i.test(file));
    } else if (name !== undefined && rulesets.newest(name)) entriesOf(path).forEach(takeContent);
    else if (name !== 'schemas' && name !== 'icons') takeContent(path);
  }
  return folder;
}

function entriesOf(folder: string): string[] {
  return reading(folder, () => readdirSync(folder))
    .filter((name) => !name.startsWith('.'))
    .sort(compareText)
    .map((name) => join(folder, name));
}

function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'it does not exist',
  ENOTDIR: 'it is not a folder',
  EACCES: 'permission is denied',
};

function reading<Result>(path: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new SetupError(`Cannot read content from ${path}: ${CAUSES[code] ?? message}.`);
  }
}
