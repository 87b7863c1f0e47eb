const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

export function isUuid(text: string): boolean {
  return UUID.test(text);
}

/** Only an id that looks like one: a client that mixes up its arguments may have put a token there. */
export function loggableId(given: unknown): string | undefined {
  return typeof given === 'string' && isUuid(given) ? given : undefined;
}
