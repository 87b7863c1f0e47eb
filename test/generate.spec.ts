import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scripts } from '../package.json';
import { ROOT } from './support/skald';

/** A suite writes generated files if it reads the setting, or uses one of these, which do. */
const WRITES = /process\.env\.UPDATE_GENERATED|\/generated'|\/frozen'|\/api-reports\.cjs'/;

it('`npm run generate` runs every suite that writes generated files', () => {
  const patterns = /jest -i (.+?) &&/.exec(scripts.generate)![1].split(' ');
  const writers = ['apps', 'games', 'libs', 'src', 'test']
    .flatMap((folder) =>
      readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map((name) =>
        join(folder, name),
      ),
    )
    .filter((path) => path.endsWith('spec.ts') && join(ROOT, path) !== __filename)
    .filter((path) => WRITES.test(readFileSync(join(ROOT, path), 'utf8')));

  expect(writers).toContain('test/openapi.e2e-spec.ts');
  expect(writers.filter((path) => !patterns.some((pattern) => path.includes(pattern)))).toEqual([]);
});
