import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

function findRoot(folder: string): string {
  return existsSync(join(folder, 'package.json')) ? folder : findRoot(dirname(folder));
}

/** The folder that holds `package.json` and `config/`, whether this runs from `dist/` or from source. */
export const PACKAGE_ROOT = findRoot(__dirname);

export const { version: SKALD_VERSION } = JSON.parse(
  readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8'),
) as {
  version: string;
};
