import {
  contentFileName,
  contentFilesOf,
  fileProblem,
  MANIFEST_FILE,
  suggestName,
  unknownContentFile,
} from '@skald/engine';
import type { ContentFile, ContentProblem, InstalledGame, Rulesets } from '@skald/engine';
import { entriesOf, isFolder, isManifest, read } from './folder-entries';
import { readRulebookFolders, RULEBOOKS_FOLDER } from './rulebook-folder';
import type { RulebookLayer } from './rulebook-folder';

/** A user's folder of content. */
export interface ContentFolder {
  /** By ruleset. */
  readonly files: Map<string, ContentFile[]>;
  readonly rulebooks: RulebookLayer[];
  readonly scenarios: ContentFile[];
}

/**
 * A file belongs to the ruleset that its subfolder is named after. A manifest in the folder itself serves each ruleset
 * that has files here, and no manifest of its own.
 */
export function readContentFolder(
  root: string,
  rulesets: Rulesets,
  problems: ContentProblem[],
): ContentFolder {
  const { games } = rulesets;
  const folder: ContentFolder = {
    files: new Map(rulesets.ids.map((id) => [id, []])),
    rulebooks: [],
    scenarios: [],
  };
  const namesOf = ({ newest }: InstalledGame): string[] => [...contentFilesOf(newest.contentFormat).keys()];

  const takeContent = (path: string, owner?: InstalledGame): void => {
    const readers = isFolder(path)
      ? []
      : games.filter((game) => namesOf(game).includes(contentFileName(path)));
    const candidates =
      owner?.takesLooseFiles === false ? [owner] : games.filter(({ takesLooseFiles }) => takesLooseFiles);
    const taker = readers.find((game) => candidates.includes(game));
    if (taker) folder.files.get(taker.newest.id)?.push(read(path));

    const other = owner ? undefined : readers.find((game) => game !== taker);
    if (other) {
      const fate = taker ? `this is read as content of ${taker.newest.id}` : 'this belongs to no ruleset';
      const message = `${fate}; the content of ${other.newest.id} goes in the subfolder ${other.newest.id}/`;
      problems.push(fileProblem(taker ? 'warning' : 'error', path, message));
    } else if (!taker) {
      problems.push(unknownContentFile(path, [...candidates.flatMap(namesOf), MANIFEST_FILE]));
    }
  };

  const manifests: ContentFile[] = [];
  for (const path of entriesOf(root)) {
    const name = isFolder(path) ? contentFileName(path) : undefined;
    const owner = games.find(({ newest }) => newest.id === name);
    if (name === 'scenarios') {
      for (const file of entriesOf(path)) {
        if (/\.json$/i.test(file) && !isFolder(file)) folder.scenarios.push(read(file));
        else problems.push(unknownContentFile(file, games.flatMap(namesOf)));
      }
    } else if (owner) {
      for (const file of entriesOf(path)) {
        if (isManifest(file)) folder.files.get(owner.newest.id)?.push(read(file));
        else if (isFolder(file) && contentFileName(file) === RULEBOOKS_FOLDER) {
          folder.rulebooks.push(...readRulebookFolders(file, owner.newest, problems));
        } else takeContent(file, owner);
      }
    } else if (isManifest(path)) manifests.push(read(path));
    else if (name === undefined) takeContent(path);
    else if (name === RULEBOOKS_FOLDER) {
      const message = `rulebooks go in the subfolder of their ruleset, as <ruleset>/${RULEBOOKS_FOLDER}/<id>/; this is ignored`;
      problems.push(fileProblem('warning', path, message));
    } else if (name !== 'schemas' && name !== 'icons') {
      const message = `this is not a content file, nor the folder of a loaded ruleset${suggestName(name, rulesets.ids)}; it is ignored`;
      problems.push(fileProblem('warning', path, message));
    }
  }
  const served = [...folder.files.values()].filter(
    (files) => files.length > 0 && !files.some(({ path }) => isManifest(path)),
  );
  for (const files of served) files.push(...manifests);
  for (const { path } of served.length === 0 ? manifests : []) {
    const message =
      'this serves no ruleset, since none has files here without a manifest of its own; it is ignored';
    problems.push(fileProblem('warning', path, message));
  }
  return folder;
}
