import {
  contentFileName,
  contentFilesOf,
  faultInRulebookId,
  fileProblem,
  MANIFEST_FILE,
  readManifest,
  unknownContentFile,
} from '@skald/engine';
import type { ContentFile, ContentProblem, Manifest, Ruleset } from '@skald/engine';
import { entriesOf, isFolder, isManifest, read } from './folder-entries';

export const RULEBOOKS_FOLDER = 'rulebooks';

/** A user's files for one rulebook, which they define or are laid over. */
export interface RulebookLayer {
  readonly ruleset: string;
  readonly id: string;
  readonly files: readonly ContentFile[];
  readonly manifest?: Manifest | undefined;
}

/** Reads `<ruleset>/rulebooks/`, in which each subfolder has the id of its rulebook. */
export function readRulebookFolders(
  root: string,
  ruleset: Ruleset,
  problems: ContentProblem[],
): RulebookLayer[] {
  const names = [...contentFilesOf(ruleset.contentFormat).keys(), MANIFEST_FILE];
  const isContent = (path: string): boolean => !isFolder(path) && names.includes(contentFileName(path));

  const readLayer = (id: string, paths: readonly string[]): RulebookLayer => {
    for (const path of paths) if (!isContent(path)) problems.push(unknownContentFile(path, names));
    const manifest = readManifest(paths.filter(isManifest).map(read), (problem) => problems.push(problem));
    if (manifest?.standalone && manifest.over !== undefined) {
      manifest.note('error', ['over'], 'cannot be given with standalone');
    }
    const files = paths.filter((path) => isContent(path) && !isManifest(path)).map(read);
    return { ruleset: ruleset.id, id, files, manifest };
  };

  return entriesOf(root).flatMap((path) => {
    const id = contentFileName(path);
    const fault = faultInRulebookId(id);
    if (isContent(path)) {
      const message = `this belongs to no rulebook; the files of one go in ${ruleset.id}/${RULEBOOKS_FOLDER}/<id>/`;
      problems.push(fileProblem('error', path, message));
    } else if (!isFolder(path)) {
      problems.push(fileProblem('warning', path, "this is not a rulebook's folder; it is ignored"));
    } else if (fault !== undefined) {
      const message = `the folder's name is the rulebook's id, which ${fault}`;
      problems.push(fileProblem('error', path, message));
    } else return [readLayer(id, entriesOf(path))];
    return [];
  });
}
