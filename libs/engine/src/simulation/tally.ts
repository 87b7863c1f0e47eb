import { winnersOf } from '../rules';
import { playRun, teamsOf } from './run';
import type { RunOutcome, SimulationPlan } from './run';

/** Whole numbers only, so that sums do not depend on the order in which workers finish. */
export interface Moments {
  /** Runs in which the amount was not zero. */
  hits: number;
  sum: bigint;
  squares: bigint;
}

export interface Example {
  readonly run: number;
  readonly winner: string | null;
  readonly winners?: string[];
  readonly rounds: number;
}

/** Placed as in the first run that had it. With several labels it goes by its name, and with several names by its id. */
interface Entrant {
  readonly id: string;
  readonly teamId: string;
  readonly name: string;
  readonly label: string;
  readonly run: number;
  readonly index: number;
}

/** What any number of runs add up to. Its size depends on the encounter, never on the number of runs. */
export interface SimulationTally {
  runs: number;
  /** By a JSON list that names what is measured, such as `["combatant","ayla","kills"]`. */
  readonly amounts: Map<string, Moments>;
  readonly rounds: Map<number, number>;
  /** By how well the run went for the leading team: how many went that well, and the first of them. */
  readonly scores: Map<number, { count: number; example: Example }>;
  readonly combatants: Map<string, Entrant>;
}

export function emptyTally(): SimulationTally {
  return { runs: 0, amounts: new Map(), rounds: new Map(), scores: new Map(), combatants: new Map() };
}

/** The team that "best" and "worst" are for: the first that a client controls, else the first. */
export function leadingTeam({ start }: Pick<SimulationPlan, 'start'>): string {
  const teams = teamsOf(start);
  return (teams.find(({ controller }) => controller === 'client') ?? teams[0])?.id ?? '';
}

/** Plays the runs numbered `first` to `last`. */
export function tallyRuns(plan: SimulationPlan, first: number, last: number): SimulationTally {
  const tally = emptyTally();
  const teamId = leadingTeam(plan);
  for (let run = first; run <= last; run++) mergeInto(tally, tallyOf(playRun(plan, run), run, teamId));
  return tally;
}

export function mergeInto(tally: SimulationTally, more: SimulationTally): void {
  tally.runs += more.runs;
  mergeMaps(tally.amounts, more.amounts, (a, b) => ({
    hits: a.hits + b.hits,
    sum: a.sum + b.sum,
    squares: a.squares + b.squares,
  }));
  mergeMaps(tally.rounds, more.rounds, (a, b) => a + b);
  mergeMaps(tally.scores, more.scores, (a, b) => ({
    count: a.count + b.count,
    example: (a.example.run < b.example.run ? a : b).example,
  }));
  mergeMaps(tally.combatants, more.combatants, (a, b) => {
    const name = a.name === b.name ? a.name : a.id;
    return {
      ...(a.run < b.run ? a : b),
      name,
      label: a.name === b.name && a.label === b.label ? a.label : name,
    };
  });
}

function mergeMaps<Key, Value>(
  into: Map<Key, Value>,
  from: Map<Key, Value>,
  merge: (a: Value, b: Value) => Value,
): void {
  for (const [key, value] of from) {
    const earlier = into.get(key);
    into.set(key, earlier === undefined ? value : merge(earlier, value));
  }
}

export function amountKey(...parts: readonly (string | null)[]): string {
  return JSON.stringify(parts);
}

function tallyOf({ state, statistics }: RunOutcome, run: number, teamId: string): SimulationTally {
  const tally = emptyTally();
  const add = (amount: number, ...name: (string | null)[]): void => {
    const whole = BigInt(Math.round(amount));
    if (whole !== 0n) tally.amounts.set(amountKey(...name), { hits: 1, sum: whole, squares: whole * whole });
  };
  const winner = state.winner ?? null;
  const winners = winnersOf(state);
  for (const id of winner === null ? [null] : winners) add(1, 'winner', id);
  add(state.round, 'rounds');
  let [dealt, taken] = [0, 0];
  for (const [index, combatant] of statistics.combatants.entries()) {
    const { id, name, label = name, damageDealt, damageTaken } = combatant;
    tally.combatants.set(id, { id, teamId: combatant.teamId, name, label, run, index });
    add(1, 'present', id);
    add(Number(combatant.survived), 'survived', id);
    add(damageDealt.total, 'damageDealt', id);
    add(damageTaken.total, 'damageTaken', id);
    add(combatant.kills, 'kills', id);
    if (combatant.teamId === teamId) [dealt, taken] = [dealt + damageDealt.total, taken + damageTaken.total];
  }
  for (const [group, amounts] of Object.entries(statistics.totals)) {
    for (const [id, amount] of Object.entries(amounts)) add(amount, 'total', group, id);
  }

  // A win beats a draw beats a loss; then the team's share of the damage counts, in thousandths.
  const outcome = winner === null ? 1 : winners.includes(teamId) ? 2 : 0;
  const score = outcome * 1001 + Math.round((1000 * dealt) / (dealt + taken || 1));
  const example = { run, winner, ...(state.winners && { winners: state.winners }), rounds: state.round };
  tally.scores.set(score, { count: 1, example });
  tally.rounds.set(state.round, 1);
  tally.runs = 1;
  return tally;
}
