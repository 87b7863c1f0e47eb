import type { BattleFilter } from '../battles/battle-types';
import type { Estimate } from './simulation-types';

/** By default `practice` and `inherited` are false. */
export interface ReportFilter extends Omit<BattleFilter<string>, 'limit'> {
  /** Whether to count what came from a fork's parent or an import. */
  readonly inherited?: boolean;
}

export interface BalanceFilter extends ReportFilter {
  /** A group for each content, rather than for each ruleset. */
  readonly by?: 'contentHash';
}

export interface ReportCoverage {
  /** False while the read models are behind, or a battle is `uncounted`. */
  complete: boolean;
  uncounted: number;
}

export interface DiceJudgement {
  /** How often fair dice look this odd, with every test that was made allowed for. */
  chance: number | null;
  /** Null for too few rolls. */
  verdict: 'ordinary' | 'unusual' | 'suspicious' | null;
  summary: string;
}

export interface DieReport extends DiceJudgement {
  sides: number;
  count: number;
  faces: number[];
  mean: number;
  expected: number;
  z: number;
  chiSquare: number;
  p: number | null;
}

export interface DiceReport extends DiceJudgement, ReportCoverage {
  battles: number;
  dice: DieReport[];
}

export interface BalanceGroup {
  ruleset: string;
  contentHash?: string;
  battles: number;
  aborted: number;
  draws: number;
  rounds: Estimate | null;
  fighters: {
    kind: string;
    id: string;
    battles: number;
    teams: number;
    wins: number;
    winRate: Estimate;
    rounds: Estimate;
  }[];
  uses: { kind: string; id: string; battles: number; uses: number; damage: number }[];
  loot: { kind: string; id: string; dropped: number; expected: number }[];
}

export interface BalanceReport extends ReportCoverage {
  battles: number;
  groups: BalanceGroup[];
}

export interface RerunSide {
  /** Its event at `firstDifferentVersion`, in prose, if it has one. */
  event: string | null;
  winner: string | null;
  winners?: string[];
}

export interface Rerun {
  battleId: string;
  differs: boolean;
  firstDifferentVersion: number | null;
  difference: string | null;
  outcomeDiffers: boolean;
  recorded: RerunSide;
  rerun: RerunSide;
  /** A recorded command was no longer legal, or none was left, before the end. */
  botsFinished: boolean;
  illegalCommand: { version: number; type: string; code: string; detail: string } | null;
}
