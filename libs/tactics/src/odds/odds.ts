import { z } from 'zod';
import { Refusal } from '@skald/engine/rules';
import { planAction } from '../abilities/plan';
import type { TacticsCommand } from '../battle/commands';
import type { TacticsRefusal } from '../battle/refusals';
import type { TacticsState } from '../battle/state';
import type { TacticsContent } from '../content/content';
import { refuseAction, turnTaker } from '../turns/permission';
import { Budget, TooManyOutcomes } from './budget';
import { Rehearsal } from './rehearsal';
import type { Outcome } from './rehearsal';

const targetOddsSchema = z.object({
  targetId: z.string(),
  hitChance: z.number().describe('Criticals included; 1 when nothing is rolled to hit'),
  criticalChance: z.number(),
  defeatChance: z.number(),
  expectedDamage: z.number(),
  damage: z
    .array(z.object({ amount: z.int(), probability: z.number() }))
    .describe('Each amount of health that it can lose, ascending. A miss is 0, and overkill is not counted'),
});
type TargetOdds = z.infer<typeof targetOddsSchema>;

export const tacticsOddsSchema = z
  .object({
    completesCombos: z
      .array(z.string())
      .describe('The combos that the command finishes. Their bonuses are counted'),
    targets: z.array(targetOddsSchema),
  })
  .meta({ id: 'TacticsOdds' });
export type TacticsOdds = z.infer<typeof tacticsOddsSchema>;

/**
 * Exact odds, got by playing the real action once for each way that its rolls can come out. Targets do not affect
 * each other, so each is worked out alone with the user, and the ways add up rather than multiply.
 */
export function tacticsOdds(
  state: TacticsState,
  content: TacticsContent,
  command: TacticsCommand,
): TacticsOdds | TacticsRefusal {
  if (command.type !== 'attack' && command.type !== 'use-ability' && command.type !== 'use-item') {
    return new Refusal('no-odds', `${command.type} has no odds; ask about attack, use-ability or use-item`);
  }
  const board = { state, content };
  const user = turnTaker(state, command.actorId);
  if (user instanceof Refusal) return user;
  const plan = refuseAction(board, user) ?? planAction(board, user, command);
  if (plan instanceof Refusal) return plan;

  const struck = plan.bonuses.flatMap(({ bonus, candidates }) =>
    bonus.effectType === 'ExtraDamage' ? candidates : [],
  );
  const rehearsal = new Rehearsal(board, plan, new Budget());
  try {
    return {
      completesCombos: plan.steps.filter(({ next }) => !next).map(({ combo }) => combo.comboId),
      targets: [...new Set([...plan.reached, ...struck])].map((target) =>
        oddsOf(target.id, rehearsal.outcomesFor(target)),
      ),
    };
  } catch (error) {
    if (!(error instanceof TooManyOutcomes)) throw error;
    return new Refusal(
      'odds-too-large',
      'the dice of this action can fall in too many ways to count exactly',
    );
  }
}

function oddsOf(targetId: string, outcomes: Iterable<Outcome>): TargetOdds {
  const odds = { hitChance: 0, criticalChance: 0, defeatChance: 0, expectedDamage: 0 };
  const byAmount = new Map<number, number>();
  for (const { probability, isHit, isCritical, isDefeated, lost } of outcomes) {
    if (isHit) odds.hitChance += probability;
    if (isCritical) odds.criticalChance += probability;
    if (isDefeated) odds.defeatChance += probability;
    odds.expectedDamage += lost * probability;
    byAmount.set(lost, (byAmount.get(lost) ?? 0) + probability);
  }

  return {
    targetId,
    hitChance: tidy(odds.hitChance),
    criticalChance: tidy(odds.criticalChance),
    defeatChance: tidy(odds.defeatChance),
    expectedDamage: tidy(odds.expectedDamage),
    damage: [...byAmount]
      .sort(([a], [b]) => a - b)
      .map(([amount, sum]) => ({ amount, probability: tidy(sum) })),
  };
}

/** Drops the noise that summing leaves in the last digits, so that a certainty reads 1. */
function tidy(sum: number): number {
  return Number(sum.toPrecision(12));
}
