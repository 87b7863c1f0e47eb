import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { contentFileSchema, contentFilesOf, manifestSchema } from '@skald/engine';
import Ajv from 'ajv/dist/2020';
import { z } from 'zod';
import { scenarioFileSchemaFor } from '../src/content/scenario';
import { SHIPPED } from './support/shipped';
import { expectGenerated } from './support/generated';
import { ROOT } from './support/skald';

const SCHEMAS = new Map<string, object>([
  ...SHIPPED.current.flatMap(({ contentFormat }) =>
    [...contentFilesOf(contentFormat)].map(
      ([file, kinds]) => [file.replace('.json', '.schema.json'), contentFileSchema(kinds)] as const,
    ),
  ),
  ['skald-content.schema.json', z.toJSONSchema(manifestSchema, { io: 'input' })],
  ['scenario.schema.json', z.toJSONSchema(scenarioFileSchemaFor(SHIPPED), { io: 'input' })],
]);

describe('the generated JSON Schemas', () => {
  it('are those of the definitions, and no others', () => {
    for (const [name, schema] of SCHEMAS) expectGenerated(`config/schemas/${name}`, schema);
    expect(readdirSync(join(ROOT, 'config/schemas')).sort()).toEqual([...SCHEMAS.keys()].sort());
  });

  const folders = SHIPPED.games.flatMap(({ newest, rulebooks }) => [
    newest.id,
    ...rulebooks.map(({ id }) => `${newest.id}/rulebooks/${id}`),
  ]);
  const shipped = ['scenarios', ...folders].flatMap((folder) =>
    readdirSync(join(ROOT, 'config', folder))
      .filter((file) => file !== 'rulebooks')
      .map((file) => [folder, file]),
  );
  it.each(shipped)('include the one that %s/%s names, and it passes', (folder, file) => {
    const read = (path: string) => JSON.parse(readFileSync(resolve(ROOT, 'config', folder, path), 'utf8'));
    const content = read(file);
    const validate = new Ajv({ strict: false }).compile(read(content.$schema));
    expect([validate(content), validate.errors]).toEqual([true, null]);
    expect(validate({ ...content, typo: 1 })).toBe(false);
  });
});
