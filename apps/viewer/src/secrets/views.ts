import { SkaldError } from '@skald/client';
import type { BattleClient } from '@skald/client';
import { audiencesOf, SPECTATORS, WHOLE_TRUTH } from '@skald/engine/rules';
import { createContext } from 'react';
import type { Access } from '../access/credentials';

/** Whose view of a battle with secrets is on show: a team's id, `spectators` or `all`. */
export const ShownView = createContext<string | undefined>(undefined);

export function viewsOf(teams: readonly { readonly id: string }[]): string[] {
  return [...audiencesOf(teams), WHOLE_TRUTH];
}

export function mayChooseView(role: Access['role'], status: 'active' | 'ended'): boolean {
  return role === 'operator' || status === 'ended';
}

export function teamOfView(view: string | undefined): string | undefined {
  return view === SPECTATORS || view === WHOLE_TRUTH ? undefined : view;
}

export interface Reading {
  /** Reads the view on show. */
  readonly battle: BattleClient;
  /** Undefined for a battle with no secrets. */
  readonly view: string | undefined;
}

/** A view that the battle lacks, or that the token may not read yet, gives way to the token's own. */
export async function readBattle(
  { skald, role }: Access,
  battleId: string,
  wanted: string | null,
  signal: AbortSignal,
): Promise<Reading> {
  const battle = skald.battle(battleId);
  const own = await battle.get({ signal });
  const isOther = own.view !== undefined && wanted !== null && wanted !== own.view;
  if (!isOther || !mayChooseView(role, own.state.status)) return { battle, view: own.view };
  const other = battle.seenBy(wanted);
  try {
    return { battle: other, view: (await other.get({ signal })).view };
  } catch (error) {
    if (error instanceof SkaldError && error.code === 'invalid-request') return { battle, view: own.view };
    throw error;
  }
}
