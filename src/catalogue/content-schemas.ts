import { hashSchema } from '@skald/engine';
import type { Rulesets } from '@skald/engine';
import { z } from 'zod';
import { anyOf, componentName } from '../http/documented';
import { kebabCase } from './browse-content';

/** The shapes of the content routes, for the OpenAPI document. */
export function contentComponents({ current }: Rulesets): z.ZodType[] {
  const kinds = current.flatMap(({ id, contentFormat }) =>
    Object.entries(contentFormat.kinds).map(([kind, { entry, resolvedEntry = entry }]) => ({
      kind,
      entry: resolvedEntry.meta({ id: componentName(id, componentName(kind, 'Entry')) }),
    })),
  );
  return [
    anyOf(
      'Definition',
      kinds.map(({ entry }) => entry),
    ),
    anyOf(
      'Definitions',
      kinds.map(({ kind, entry }) => z.object({ contentHash: hashSchema, [kind]: z.array(entry) })),
    ),
  ];
}

/** As routes spell them. */
export function contentKindsOf({ current }: Rulesets): string[] {
  return [
    ...new Set(current.flatMap(({ contentFormat }) => Object.keys(contentFormat.kinds).map(kebabCase))),
  ];
}
