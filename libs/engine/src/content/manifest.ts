import { z } from 'zod';
import { checkShape } from '../rules';
import type { ContentProblem } from './content-problem';
import { readJsonObject } from './read-content-file';
import type { ContentFile } from './read-content-file';

/** The file in which a folder or an upload says how it is to be loaded. */
export const MANIFEST_FILE = 'skald-content.json';

export const manifestSchema = z.strictObject({
  $schema: z.string().optional(),
  standalone: z.boolean().describe('Leaves out all content and scenarios that would lie under these files'),
});

/** Whether the manifests of one layer, of which there should be one at most, make it stand alone. */
export function standsAlone(
  [manifest, ...others]: readonly ContentFile[],
  report: (problem: ContentProblem) => void,
): boolean {
  if (!manifest) return false;
  for (const { path } of others) {
    const message = `there is a manifest already, in ${manifest.path}`;
    report({ severity: 'error', file: path, line: 1, path: '', message });
  }
  const schema = z.toJSONSchema(manifestSchema, { io: 'input' });
  const read = readJsonObject(manifest, schema, '{ "standalone": true }', report);
  if (!read) return false;
  const checked = checkShape(manifestSchema, read.root);
  if (checked.ok) return checked.value.standalone;
  for (const { path, message } of checked.problems) read.note('error', path, message);
  return false;
}
