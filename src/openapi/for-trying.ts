import type { OpenAPIObject } from '@nestjs/swagger';
import type { GameContent } from '../content/game-content';
import { EXAMPLE_HASH } from '../http/documented';

/**
 * The document for a page that sends its examples. They are of `tactics`, and one that names content gets the hash of
 * the server's own. The published document has none, so that it does not change with the content.
 */
export function forTrying(document: OpenAPIObject, { contents }: GameContent): OpenAPIObject {
  const hash = contents.get('tactics')?.hash;
  if (hash === undefined) return document;
  const paths = JSON.stringify(document.paths).replaceAll(EXAMPLE_HASH, hash);
  return { ...document, paths: JSON.parse(paths) as OpenAPIObject['paths'] };
}
