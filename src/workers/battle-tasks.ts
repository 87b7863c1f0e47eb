import {
  actionsOfTeam,
  isAwaited,
  isBot,
  legalActions,
  pinContent,
  Referee,
  rerun,
  Seed,
} from '@skald/engine';
import type { Battle, Command, ContentDocument, Envelope, RerunReport, Ruleset } from '@skald/engine';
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
  const { state, version, teams, audience } = battle;
  const legal =
    audience === undefined || state.status === 'ended'
      ? legalActions(
          ruleset,
          content,
          battle,
          teams.map(({ id }) => id),
        )
      : actionsOfTeam(ruleset, content, state, audience);
  const mayActFor = (teamId: string | undefined): boolean =>
    seatId === undefined ? !(isBot(battle, teamId) && isAwaited(battle, teamId)) : teamId === seatId;
  return JSON.stringify({
    version,
    actions: legal.actions.filter((action) => mayActFor(ruleset.teamOf(state, action))),
    targets: mayActFor(state.activeTeamId ?? undefined) ? legal.targets : undefined,
  });
}

/** The commands that the bot gives for the rest of a team's turn. It plays them, so the battle has to be a copy. */
export function chooseTurn(
  { ruleset, content, battle }: InBattle,
  { seedHex, entropy, teamId }: { seedHex: string; entropy: string | undefined; teamId: string | undefined },
): Command[] {
  const referee = new Referee({ ruleset, content, seed: Seed.fromHex(seedHex) }, battle);
  return referee.playTurn(entropy, teamId).map(({ command }) => command);
}

export function oddsOfCommand({ ruleset, content, battle }: InBattle, command: Command): JsonText {
  return JSON.stringify(accepted(ruleset.odds?.(battle.state, content, command) ?? noOdds(ruleset)));
}

export function oddsOfMatchUp({ ruleset, content }: Rules, question: object): JsonText {
  return JSON.stringify(accepted(ruleset.matchUp?.odds(question, content) ?? noOdds(ruleset)));
}

export function tableOfMatchUps({ ruleset, content }: Rules, question: object): JsonText {
  return JSON.stringify(accepted(ruleset.matchUp?.table?.(question, content) ?? noOdds(ruleset)));
}

/** `recordedText` is that of the battle's own content. */
export function rerunBattle(
  { ruleset, content }: Rules,
  { texts, recordedText }: { texts: readonly string[]; recordedText: string },
): RerunReport {
  const log = texts.map((text) => JSON.parse(text) as Envelope);
  const recordedContent = (): unknown =>
    accepted(pinContent(ruleset, JSON.parse(recordedText) as ContentDocument)).compiled;
  return accepted(rerun({ ruleset, content, log, recordedContent }));
}

function noOdds({ id }: Ruleset): Rejection {
  return new Rejection('refused', 'no-odds', `${id} computes no odds`);
}
