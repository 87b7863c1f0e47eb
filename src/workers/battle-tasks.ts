import { isBotsTurn, Referee, Seed } from '@skald/engine';
import type { Battle, Command, Ruleset } from '@skald/engine';
import type { JsonText } from '../requests/json-text';
import { accepted, Rejection } from '../requests/rejection';

export interface Rules {
  readonly ruleset: Ruleset;
  /** Compiled. */
  readonly content: unknown;
}

type InBattle = Rules & { readonly battle: Battle };

/** Only what the caller can post back: not a bot's moves, and for a seat not another team's. */
export function listActions({ ruleset, content, battle }: InBattle, seatId: string | undefined): JsonText {
  const { state, version } = battle;
  const legal = ruleset.actions(state, content);
  const mayActFor = (teamId: string | null | undefined): boolean =>
    seatId === undefined ? !(isBotsTurn(battle) && teamId === state.activeTeamId) : teamId === seatId;
  return JSON.stringify({
    version,
    actions: legal.actions.filter((action) => mayActFor(ruleset.teamOf(state, action))),
    targets: mayActFor(state.activeTeamId) ? legal.targets : undefined,
  });
}

/** The commands that the bot gives for the rest of the turn. It plays them, so the battle has to be a copy. */
export function chooseTurn(
  { ruleset, content, battle }: InBattle,
  { seedHex, entropy }: { seedHex: string; entropy: string | undefined },
): Command[] {
  const referee = new Referee({ ruleset, content, seed: Seed.fromHex(seedHex) }, battle);
  return referee.playTurn(entropy).map(({ command }) => command);
}

export function oddsOfCommand({ ruleset, content, battle }: InBattle, command: Command): JsonText {
  return JSON.stringify(accepted(ruleset.odds?.(battle.state, content, command) ?? noOdds(ruleset)));
}

export function oddsOfMatchUp({ ruleset, content }: Rules, question: object): JsonText {
  return JSON.stringify(accepted(ruleset.matchUp?.odds(question, content) ?? noOdds(ruleset)));
}

function noOdds({ id }: Ruleset): Rejection {
  return new Rejection('refused', 'no-odds', `${id} computes no odds`);
}
