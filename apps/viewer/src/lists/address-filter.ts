export type Metadata = Readonly<Record<string, string>>;

/** Parameters of the address that go to the server as they are. It is the server that says when one is wrong. */
export function textsIn(params: URLSearchParams, names: readonly string[]): Record<string, string> {
  const texts = names.map((name) => [name, params.get(name)?.trim() ?? ''] as const);
  return Object.fromEntries(texts.filter(([, text]) => text !== ''));
}

/** A date stands for its whole day in the reader's own time zone, where the server would take it as UTC. */
export function daysIn(params: URLSearchParams): { from?: Date | string; to?: Date | string } {
  const { from, to } = textsIn(params, ['from', 'to']);
  return { from: from && timeOn(from, '00:00:00.000'), to: to && timeOn(to, '23:59:59.999') };
}

function timeOn(day: string, time: string): Date | string {
  const date = new Date(`${day}T${time}`);
  return Number.isNaN(date.getTime()) ? day : date;
}

/** Undefined for text that is not `key=value`, by which nothing can be filtered. */
export function metadataIn(params: URLSearchParams): Metadata | undefined {
  const { metadata } = textsIn(params, ['metadata']);
  if (metadata === undefined) return {};
  const [, key, value = ''] = /^([^=]+)=(.*)$/.exec(metadata) ?? [];
  return key === undefined ? undefined : { [key.trim()]: value.trim() };
}
