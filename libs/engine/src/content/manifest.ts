import { z } from 'zod';
import { checkShape } from '../rules';
import { fileProblem } from './content-problem';
import type { ProblemListener } from './content-problem';
import { readJsonObject } from './read-content-file';
import type { ContentFile, WrittenEntry } from './read-content-file';

/** The file in which a folder or an upload says how it is to be loaded. */
export const MANIFEST_FILE = 'skald-content.json';

const ofRulebook = {
  over: z
    .string()
    .toLowerCase()
    .optional()
    .describe("In a rulebook's folder: the id of the rulebook that these files lie over"),
  name: z.string().min(1).max(200).optional().describe("In a rulebook's folder: its name"),
  description: z.string().max(2000).optional().describe("In a rulebook's folder: its description"),
};

export const manifestSchema = z.strictObject({
  $schema: z.string().optional(),
  standalone: z
    .boolean()
    .optional()
    .describe('Leaves out all content and scenarios that would lie under these files'),
  ...ofRulebook,
});

export interface Manifest extends z.infer<typeof manifestSchema> {
  /** Notes a problem at one of its fields. */
  readonly note: WrittenEntry['note'];
}

/** Takes the manifests of one layer, of which there should be one at most. Undefined if there is none that can be read. */
export function readManifest(
  [manifest, ...others]: readonly ContentFile[],
  report: ProblemListener,
): Manifest | undefined {
  if (!manifest) return undefined;
  for (const { path } of others) {
    const message = `there is a manifest already, in ${manifest.path}`;
    report(fileProblem('error', path, message));
  }
  const schema = z.toJSONSchema(manifestSchema, { io: 'input' });
  const read = readJsonObject(manifest, schema, '{ "standalone": true }', report);
  if (!read) return undefined;
  const checked = checkShape(manifestSchema, read.root);
  if (checked.ok) return { ...checked.value, note: read.note };
  for (const { path, message } of checked.problems) read.note('error', path, message);
  return undefined;
}

/** Whether its manifest makes a layer stand alone, which is all that one can say outside a rulebook's folder. */
export function standsAlone(manifests: readonly ContentFile[], report: ProblemListener): boolean {
  const manifest = readManifest(manifests, report);
  if (!manifest) return false;
  if (manifest.standalone === undefined && manifest.over !== undefined) {
    const cause = "counts only in a rulebook's folder";
    manifest.note(
      'error',
      ['over'],
      `${cause}; put these files in <folder>/<ruleset>/rulebooks/<id>/, and give that <folder> as the content`,
    );
    return false;
  }
  for (const field of Object.keys(ofRulebook).filter((name) => name in manifest)) {
    const message = "counts only in a rulebook's folder, <ruleset>/rulebooks/<id>/; it is ignored";
    manifest.note('warning', [field], message);
  }
  if (manifest.standalone === undefined) manifest.note('error', ['standalone'], 'is required');
  return manifest.standalone ?? false;
}
