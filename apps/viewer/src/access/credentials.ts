import { scopeOf, SkaldClient } from '@skald/client';
import type { TokenScope } from '@skald/client';
import { useMemo, useSyncExternalStore } from 'react';
import { recall, remember } from '../shell/tab-storage';

const listeners = new Set<() => void>();
/** The tokens that this tab was given, newest first. */
let tokens = (recall('tokens') ?? '').split(' ').filter(Boolean);

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function keep(kept: string[]): void {
  tokens = kept;
  remember('tokens', kept.join(' '));
  for (const listener of listeners) listener();
}

export function isTokenShaped(text: string): boolean {
  return /^[!-~]+$/.test(text);
}

export function addToken(token: string): void {
  keep([token, ...tokens.filter((other) => other !== token)]);
}

export function forgetTokens(): void {
  keep([]);
}

/** The token last given that is for this battle, or for everything. */
function tokenFor(battleId: string | undefined): string | undefined {
  return tokens.find((token) => {
    const scope = scopeOf(token);
    return scope.role === 'operator' || scope.battleId === battleId;
  });
}

export function useHasTokens(): boolean {
  return useSyncExternalStore(subscribe, () => tokens.length > 0);
}

export interface Access {
  readonly skald: SkaldClient;
  readonly role: TokenScope['role'];
  /** For the keys of queries, so that what one token was refused is asked again with the next. */
  readonly token: string | undefined;
}

export function useAccess(battleId?: string): Access {
  const token = useSyncExternalStore(subscribe, () => tokenFor(battleId));
  return useMemo(
    () => ({
      skald: new SkaldClient({ url: location.origin, token, retry: { attempts: 5, maxDelayMs: 2000 } }),
      role: token === undefined ? 'operator' : scopeOf(token).role,
      token,
    }),
    [token],
  );
}

/** Keeps a spectator token for making links with. */
export function keepForLinks(battleId: string, spectatorToken: string): void {
  remember(`link:${battleId}`, spectatorToken);
}

export function tokenForLinks(battleId: string): string | undefined {
  return recall(`link:${battleId}`);
}

/** Takes a link's token out of the address bar and the history. Links are for spectators, so any other is dropped. */
export function takeTokenFromUrl(): void {
  const url = new URL(location.href);
  const token = new URLSearchParams(url.hash.slice(1)).get('token') ?? url.searchParams.get('token');
  if (token === null) return;
  url.hash = '';
  url.searchParams.delete('token');
  history.replaceState(history.state, '', url);
  const scope = scopeOf(token);
  if (scope.role !== 'spectator' || !isTokenShaped(token)) return;
  keepForLinks(scope.battleId, token);
  addToken(token);
}
