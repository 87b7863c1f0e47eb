export type TokenScope =
  { readonly role: 'operator' } | { readonly role: 'seat' | 'spectator'; readonly battleId: string };

/** What a token says that it is for. Only the server can tell whether it is good. */
export function scopeOf(token: string): TokenScope {
  const [, spectator, battleId] = /^(?:(spectator)|seat\.[\w-]+)\.([0-9a-f-]{36})\.\d+\./.exec(token) ?? [];
  if (battleId === undefined) return { role: 'operator' };
  return { role: spectator ? 'spectator' : 'seat', battleId };
}

/** The team that a seat's token says that it plays for. Any other token has none. */
export function teamOfSeat(token: string): string | undefined {
  const encoded = /^seat\.([\w-]+)\./.exec(token)?.[1];
  // No bytes encode to such a length.
  if (encoded === undefined || encoded.length % 4 === 1) return undefined;
  // A team's id is ASCII, so each byte is a character.
  return atob(encoded.replaceAll('-', '+').replaceAll('_', '/'));
}
