import { z } from 'zod';
import type { ContentFormat, ContentKind } from '../rules';
import type { JsonSchema } from './forgiving-reader';

export type NamedKind = ContentKind<object> & { readonly name: string };

/** Each file that a ruleset reads, with the kinds that it may hold. */
export function contentFilesOf(format: ContentFormat): Map<string, NamedKind[]> {
  const files = new Map<string, NamedKind[]>();
  for (const [name, kind] of Object.entries(format.kinds)) {
    for (const file of kind.files) files.set(file, [...(files.get(file) ?? []), { ...kind, name }]);
  }
  return files;
}

/** The JSON Schema of one file. Editors complete by it, and the reader is guided by it. */
export function contentFileSchema(kinds: readonly NamedKind[]): JsonSchema {
  const lists = kinds.map((kind) => [kind.name, writtenForm(kind).optional()] as const);
  const file = z.strictObject({ $schema: z.string().optional(), ...Object.fromEntries(lists) });
  return z.toJSONSchema(file, { io: 'input' });
}

function writtenForm({ entry, mapValueField }: NamedKind): z.ZodType {
  if (mapValueField === undefined) return z.array(entry);
  const value = (entry as z.ZodObject<Record<string, z.ZodType>>).shape[mapValueField];
  return z.record(z.string(), value ?? z.never());
}
