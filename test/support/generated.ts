import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT } from './skald';

/** Fails when a committed file is not what the code generates now. `npm run generate` rewrites it. */
export function expectGenerated(path: string, value: object): void {
  const file = join(ROOT, path);
  if (process.env.UPDATE_GENERATED) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `${JSON.stringify(value, null, 2)}\n`);
  }
  const committed = existsSync(file)
    ? JSON.parse(readFileSync(file, 'utf8'))
    : 'missing: run npm run generate';
  expect({ [path]: committed }).toEqual({ [path]: value });
}
