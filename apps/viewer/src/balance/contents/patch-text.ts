import type { LoadedRuleset } from '@skald/client';

export type Kind = LoadedRuleset['contentKinds'][number];
export type Entry = Readonly<Record<string, unknown>>;

function isObject(value: unknown): value is Entry {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function parsed(text: string): unknown {
  try {
    return text.trim() === '' ? {} : JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * A file's text with one more entry. One that it has already stays as it was edited. Undefined for text that is not
 * plain JSON of the right shape, since writing it again would lose its comments.
 */
export function withEntry(
  text: string,
  { name, idField, mapValueField }: Kind,
  entry: Entry,
): string | undefined {
  const file = parsed(text);
  if (!isObject(file)) return undefined;
  const id = String(entry[idField]);
  const written = (held: object): string => JSON.stringify({ ...file, [name]: held }, null, 2);
  if (mapValueField !== undefined) {
    const map = file[name] ?? {};
    return isObject(map) ? written({ [id]: entry[mapValueField], ...map }) : undefined;
  }
  const list = file[name] ?? [];
  if (!Array.isArray(list)) return undefined;
  const isThere = list.some((other) => isObject(other) && String(other[idField]).toLowerCase() === id);
  return isThere ? text : written([{ [idField]: entry[idField], ...entry }, ...(list as unknown[])]);
}
