import { scopeOf } from '@skald/client';
import { useSyncExternalStore } from 'react';
import { Listeners } from '../shell/listeners';
import { recall, remember } from '../shell/tab-storage';

export interface Tokens {
  /** What the tab sends, in the order in which it prefers them. */
  readonly held: readonly string[];
  /** Spectator tokens for making links with, newest first. */
  readonly forLinks: readonly string[];
  /** Those that the server has turned down since the page was loaded. */
  readonly refused: readonly string[];
}

const listeners = new Listeners();
const recalled = (name: string): string[] => (recall(name) ?? '').split(' ').filter(Boolean);
let tokens: Tokens = { held: recalled('tokens'), forLinks: recalled('link-tokens'), refused: [] };

function keep(changes: Partial<Tokens>): void {
  tokens = { ...tokens, ...changes };
  remember('tokens', tokens.held.join(' '));
  remember('link-tokens', tokens.forLinks.join(' '));
  listeners.notify();
}

export function useTokens<Part>(select: (tokens: Tokens) => Part): Part {
  return useSyncExternalStore(listeners.subscribe, () => select(tokens));
}

export function isTokenShaped(text: string): boolean {
  return /^[!-~]+$/.test(text);
}

export function battleOf(token: string): string | undefined {
  const scope = scopeOf(token);
  return scope.role === 'operator' ? undefined : scope.battleId;
}

/** The first that is for this battle, or for everything. One that was refused is sent only for want of another. */
export function tokenFor({ held, refused }: Tokens, battleId: string | undefined): string | undefined {
  const fitting = held.filter((token) => [undefined, battleId].includes(battleOf(token)));
  return fitting.find((token) => !refused.includes(token)) ?? fitting[0];
}

const without = (all: readonly string[], token: string): string[] => all.filter((other) => other !== token);

/** One that the reader chose, and the server has taken. It goes before all the others. */
export function preferToken(token: string): void {
  if (scopeOf(token).role === 'spectator') keepForLinks(token);
  keep({ held: [token, ...without(tokens.held, token)], refused: without(tokens.refused, token) });
}

/** One that came in a link. It goes after all the others, and a link that this tab made itself changes nothing. */
export function acceptLinkToken(token: string): void {
  if (tokens.forLinks.includes(token)) return;
  keepForLinks(token);
  keep({ held: [...without(tokens.held, token), token] });
}

export function keepForLinks(token: string): void {
  keep({ forLinks: [token, ...without(tokens.forLinks, token)] });
}

export function noteRefusal(token: string): void {
  if (!tokens.refused.includes(token)) keep({ refused: [...tokens.refused, token] });
}

export function forgetToken(token: string): void {
  keep({ held: without(tokens.held, token), forLinks: without(tokens.forLinks, token) });
}

export function forgetTokens(): void {
  keep({ held: [], forLinks: [], refused: [] });
}
