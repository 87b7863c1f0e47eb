import { z } from 'zod';
import {
  battleStateSchema,
  compareText,
  namesById,
  estimateMean,
  estimateRate,
  estimateSchema,
  gapSchema,
} from '../rules';
import { seedOfRun, teamsOf } from './run';
import type { SimulationPlan } from './run';
import { amountKey, leadingTeam } from './tally';
import type { Moments, SimulationTally } from './tally';

const exampleSchema = z
  .object({
    seed: z
      .string()
      .describe('Create a practice battle with it (a fork, for a position), and let `auto` play it'),
    winner: z.string().nullable(),
    winners: battleStateSchema.shape.winners,
    rounds: z.int(),
  })
  .meta({ id: 'SimulatedRun' });

export const simulationReportSchema = z
  .object({
    ruleset: z.string(),
    rulesVersion: z.int(),
    contentHash: z.string(),
    seed: z.string(),
    runs: z.int(),
    teams: z
      .array(z.object({ teamId: z.string(), wins: z.int(), winRate: estimateSchema }))
      .describe('A win counts for each team of the winning side'),
    draws: z.int(),
    drawRate: estimateSchema,
    rounds: z.object({
      mean: estimateSchema,
      distribution: z.array(z.object({ rounds: z.int(), runs: z.int() })),
    }),
    combatants: z.array(
      z.object({
        id: z.string(),
        teamId: z.string(),
        name: z.string().describe('Its id, if its name differs between runs'),
        label: z.string().optional().describe('Its name as the log has it, which no other shares'),
        runs: z.int().describe('The runs that it was in, which its figures are of. A summons is not in all'),
        survivalRate: estimateSchema,
        damageDealt: estimateSchema,
        damageTaken: estimateSchema,
        kills: estimateSchema,
      }),
    ),
    totals: z
      .array(
        z.object({
          group: z.string(),
          id: z.string(),
          perRun: estimateSchema,
          rate: estimateSchema.describe('The share of runs that had any'),
        }),
      )
      .describe("The ruleset's own counts, such as combos completed, zones created and loot dropped"),
    examples: z.object({
      teamId: z.string().describe('The team that the best run is best for'),
      typical: exampleSchema,
      best: exampleSchema,
      worst: exampleSchema,
    }),
    gaps: z
      .array(gapSchema)
      .optional()
      .describe('What was not played as it is written, for a ruleset that tells'),
  })
  .meta({ id: 'SimulationReport' });
export type SimulationReport = z.infer<typeof simulationReportSchema>;

const NONE: Moments = { hits: 0, sum: 0n, squares: 0n };

export function reportOf(plan: SimulationPlan, tally: SimulationTally): SimulationReport {
  const { runs } = tally;
  const { ruleset, start, content } = plan;
  const gaps = ruleset.gaps?.(
    'setup' in start ? ruleset.initialState(start.setup) : start.position.state,
    content.compiled,
  );
  const amount = (...name: (string | null)[]): Moments => tally.amounts.get(amountKey(...name)) ?? NONE;
  const entrants = [...tally.combatants.values()].sort((a, b) => a.run - b.run || a.index - b.index);
  const labels = namesById(entrants.map(({ id, label }) => ({ id, name: label })));
  const draws = amount('winner', null).hits;
  return {
    ruleset: ruleset.id,
    rulesVersion: ruleset.rulesVersion,
    contentHash: content.hash,
    seed: plan.seed,
    runs,
    teams: teamsOf(start).map(({ id: teamId }) => {
      const wins = amount('winner', teamId).hits;
      return { teamId, wins, winRate: estimateRate(wins, runs) };
    }),
    draws,
    drawRate: estimateRate(draws, runs),
    rounds: {
      mean: estimateMean(amount('rounds'), runs),
      distribution: [...tally.rounds]
        .sort(([a], [b]) => a - b)
        .map(([rounds, count]) => ({ rounds, runs: count })),
    },
    combatants: entrants.map(({ id, teamId, name }) => {
      const present = amount('present', id).hits;
      return {
        id,
        teamId,
        name,
        label: labels.get(id) ?? name,
        runs: present,
        survivalRate: estimateRate(amount('survived', id).hits, present),
        damageDealt: estimateMean(amount('damageDealt', id), present),
        damageTaken: estimateMean(amount('damageTaken', id), present),
        kills: estimateMean(amount('kills', id), present),
      };
    }),
    totals: [...tally.amounts]
      .sort(([a], [b]) => compareText(a, b))
      .flatMap(([key, moments]) => {
        const [kind, group = '', id = ''] = JSON.parse(key) as string[];
        return kind === 'total'
          ? [{ group, id, perRun: estimateMean(moments, runs), rate: estimateRate(moments.hits, runs) }]
          : [];
      }),
    examples: {
      teamId: leadingTeam(plan),
      typical: exampleAtRank(plan, tally, Math.ceil(runs / 2)),
      best: exampleAtRank(plan, tally, runs),
      worst: exampleAtRank(plan, tally, 1),
    },
    ...(gaps && { gaps }),
  };
}

/** A run that went as well as the one at this rank, counting from the worst. */
function exampleAtRank(
  { seed }: SimulationPlan,
  { scores }: SimulationTally,
  rank: number,
): z.infer<typeof exampleSchema> {
  let ranked = 0;
  for (const [, { count, example }] of [...scores].sort(([a], [b]) => a - b)) {
    ranked += count;
    if (ranked >= rank) {
      const { run, ...outcome } = example;
      return { seed: seedOfRun(seed, run), ...outcome };
    }
  }
  throw new RangeError('A report needs at least one run');
}
