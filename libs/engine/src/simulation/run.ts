import type { PinnedContent } from '../content/pinned-content';
import { Seed } from '../dice/seed';
import { openingOf } from '../play/opening';
import { Referee } from '../play/referee';
import type { PlayContext } from '../play/referee';
import type { Battle } from '../replay/battle';
import { copyOf, extended, isLifecycleEvent } from '../rules';
import type { BattleSetup, BattleState, BattleStatistics, Ruleset } from '../rules';

/** Where each run starts: at a set-up, or at the end of a command in a battle. */
export type SimulationStart = { readonly setup: BattleSetup } | { readonly position: Battle };

export interface SimulationPlan {
  readonly ruleset: Ruleset;
  readonly content: PinnedContent;
  readonly start: SimulationStart;
  readonly seed: string;
}

export interface RunOutcome {
  readonly state: BattleState;
  readonly statistics: BattleStatistics;
}

export function teamsOf(start: SimulationStart): BattleSetup['teams'] {
  return ('setup' in start ? start.setup : start.position).teams;
}

/** The `seed` that makes a practice battle, or a fork, of one run. */
export function seedOfRun(simulationSeed: string, run: number): string {
  return `${simulationSeed}/${run}`;
}

/** Plays one whole fight with the bots on every side, exactly as the server would play it from that seed. */
export function playRun(plan: SimulationPlan, run: number): RunOutcome {
  const tally = plan.ruleset.statistics();
  const referee = begin(plan, run, (event, state) => {
    if (!isLifecycleEvent(event)) tally.record(event, state);
  });
  const { state } = referee.position;
  while (state.status === 'active') referee.playTurn();
  return { state, statistics: tally.report(state) };
}

function begin(plan: SimulationPlan, run: number, observe: PlayContext['observe']): Referee {
  const { ruleset, content, start } = plan;
  const seedText = seedOfRun(plan.seed, run);
  // The first run is held to every law, so that rules which no server could play do not get a report.
  const context = { ruleset, content: content.compiled, observe, isRehearsal: run > 1 };
  if ('setup' in start) {
    const seed = Seed.fromText(seedText);
    return Referee.start(
      extended(context, { seed }),
      openingOf({ ruleset, content, setup: start.setup, seed, practice: true }),
    ).referee;
  }
  const { seedHash, version, state, views, waits } = start.position;
  // A fork's own first event takes one version.
  const position = { version: version + 1, entropy: '', ...copyOf({ state, views, waits }) };
  return new Referee(extended(context, { seed: Seed.forFork(seedHash, seedText) }), position);
}
