export type TokenScope =
  { readonly role: 'operator' } | { readonly role: 'seat' | 'spectator'; readonly battleId: string };

/** What a token says that it is for. Only the server can tell whether it is good. */
export function scopeOf(token: string): TokenScope {
  const [, spectator, battleId] = /^(?:(spectator)|seat\.[\w-]+)\.([0-9a-f-]{36})\.\d+\./.exec(token) ?? [];
  if (battleId === undefined) return { role: 'operator' };
  return { role: spectator ? 'spectator' : 'seat', battleId };
}
