import type { Query } from './transport';

/** A filter as a query, where each entry of its `metadata` is a parameter of its own. */
export function queryOf({
  metadata = {},
  ...filter
}: {
  readonly metadata?: Readonly<Record<string, string>>;
}): Query {
  const tags = Object.entries(metadata).map(([key, value]) => [`metadata.${key}`, value] as const);
  return { ...filter, ...Object.fromEntries(tags) };
}
