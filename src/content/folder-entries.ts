import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { compareText, contentFileName, MANIFEST_FILE } from '@skald/engine';
import type { ContentFile } from '@skald/engine';
import { SetupError } from '../settings/setup-error';

export function read(path: string): ContentFile {
  return { path, body: reading(path, () => readFileSync(path)) };
}

export function isManifest(path: string): boolean {
  return contentFileName(path) === MANIFEST_FILE && !isFolder(path);
}

export function entriesOf(folder: string): string[] {
  return reading(folder, () => readdirSync(folder))
    .filter((name) => !name.startsWith('.'))
    .sort(compareText)
    .map((name) => join(folder, name));
}

export function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'it does not exist',
  ENOTDIR: 'it is not a folder',
  EACCES: 'permission is denied',
};

function reading<Result>(path: string, attempt: () => Result): Result {
  try {
    return attempt();
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new SetupError(`Cannot read content from ${path}: ${CAUSES[code] ?? message}.`);
  }
}
