import type { Encounter } from '../battles/battle-types';
import type { Gap, NamedRuleset, RulesetId } from '../rulesets';

export type NewSimulation<R extends NamedRuleset = RulesetId> = (
  Encounter<R> | { readonly battleId: string; readonly version?: number; readonly rulesVersion?: number }
) & {
  readonly runs: number;
  /** The same seed gives the same report. */
  readonly seed?: string;
  /** Kept in its `subject`. The viewer names it by `title`. */
  readonly metadata?: Readonly<Record<string, string>>;
};

/** A rate or a mean, with its 95% interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

/** To see it, create a battle (for a position, a fork) with this seed, and let `auto` play it. */
export interface SimulatedRun {
  seed: string;
  winner: string | null;
  /** Where teams have allies: all who have won, of whom `winner` is the first. */
  winners?: string[];
  rounds: number;
}

export interface SimulationReport {
  ruleset: string;
  rulesVersion: number;
  contentHash: string;
  seed: string;
  runs: number;
  teams: { teamId: string; wins: number; winRate: Estimate }[];
  draws: number;
  drawRate: Estimate;
  rounds: { mean: Estimate; distribution: { rounds: number; runs: number }[] };
  combatants: {
    id: string;
    teamId: string;
    name: string;
    /** Its name as the log has it, which no other shares. */
    label?: string;
    runs: number;
    survivalRate: Estimate;
    damageDealt: Estimate;
    damageTaken: Estimate;
    kills: Estimate;
  }[];
  /** The ruleset's own counts, such as combos completed. */
  totals: { group: string; id: string; perRun: Estimate; rate: Estimate }[];
  /** `best` and `worst` are so for `teamId`. */
  examples: { teamId: string; typical: SimulatedRun; best: SimulatedRun; worst: SimulatedRun };
  /** What was not played as it is written, for a ruleset that tells. */
  gaps?: Gap[];
}

export interface SimulationSubject {
  ruleset: string;
  rulesVersion: number;
  contentHash: string;
  /** The one that the request or its scenario named. */
  rulebook?: string;
  scenario?: string;
  /** Where each run began, if not at a set-up. */
  position?: { battleId: string; version: number };
  teams: string[];
  metadata: Record<string, string>;
}

/** As the request gave it, or as its scenario had it then. */
export type SimulatedSetup = Extract<Encounter, { readonly setup: unknown }>;

export interface Simulation {
  simulationId: string;
  status: 'queued' | 'running' | 'done' | 'cancelled' | 'failed';
  runs: number;
  completedRuns: number;
  seed: string;
  createdAt: string;
  /** Skald 0.1.0 did not record it. */
  subject?: SimulationSubject;
  report?: SimulationReport;
  /** Why it failed. */
  error?: string;
}

export interface SimulationSummary extends Omit<Simulation, 'report'> {
  /** The part of the report that says who won. */
  report?: Pick<SimulationReport, 'teams' | 'draws' | 'drawRate'>;
}
