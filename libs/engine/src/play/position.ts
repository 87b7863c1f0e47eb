import { waitingFor } from '../rules';
import type { Audience, BattleState } from '../rules';

/** Each audience's state: the fold of what it has been shown. */
export type Views = Readonly<Record<Audience, BattleState>>;

/** Who owes a decision in a turn whose state has, or has had, `waitingFor`. */
export interface Waits {
  /** `since` is null until the event that asked the team has its time. */
  readonly teams: { readonly teamId: string; since: string | null }[];
  /** How often a team has come to owe one in this turn. */
  readonly asked: number;
}

/** Where a battle stands: with its seed and content, all that it takes to play on. Plain JSON. */
export interface BattlePosition {
  version: number;
  /** The latest `entropy` that a client sent, or the empty string. */
  entropy: string;
  readonly state: BattleState;
  readonly hasSecrets?: true;
  /** For as long as there are secrets. */
  views?: Views;
  waits?: Waits;
}

/** The state as an audience knows it. */
export function stateSeenBy({ state, views }: BattlePosition, audience: Audience): BattleState {
  if (!views) return state;
  const view = Object.hasOwn(views, audience) ? views[audience] : undefined;
  if (!view) throw new RangeError(`The battle has no team ${JSON.stringify(audience)}`);
  return view;
}

/** The same object for as long as the team owes the same decision. */
export function waitOf(
  { waits }: BattlePosition,
  teamId: string | undefined,
): Waits['teams'][number] | undefined {
  return waits?.teams.find((wait) => wait.teamId === teamId);
}

/** Call after each event, whether it was played or folded: a team may be let go and asked again in one command. */
export function noteWaits(position: BattlePosition, turnBefore: number): void {
  const { state } = position;
  if (!state.waitingFor && !position.waits) return;
  const earlier = state.turn === turnBefore ? position.waits : undefined;
  if (!state.waitingFor && !earlier) {
    delete position.waits;
    return;
  }
  let asked = earlier?.asked ?? 0;
  const teams = waitingFor(state).map(
    (teamId) => earlier?.teams.find((wait) => wait.teamId === teamId) ?? (asked++, { teamId, since: null }),
  );
  position.waits = { teams, asked };
}
