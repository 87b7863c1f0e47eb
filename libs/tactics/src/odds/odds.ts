import { z } from 'zod';
import { Refusal } from '@skald/engine/rules';
import type { Dice, EndingEvent } from '@skald/engine/rules';
import { perform } from '../abilities/perform';
import { planAction } from '../abilities/plan';
import type { Plan } from '../abilities/plan';
import type { TacticsCommand } from '../battle/commands';
import type { TacticsEvent } from '../battle/events';
import { evolve } from '../battle/evolve';
import { Fight } from '../battle/fight';
import type { Board } from '../battle/fight';
import type { TacticsRefusal } from '../battle/refusals';
import type { Rolls } from '../battle/rolls';
import type { Combatant, TacticsState } from '../battle/state';
import type { TacticsContent } from '../content/content';
import { refuseAction, turnTaker } from '../turns/permission';
import { BranchingRolls, TooManyOutcomes } from './branching-rolls';

/** For all of one request's targets together, since a server answers nothing else meanwhile. */
const MAX_REHEARSALS = 50_000;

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

const NO_DICE: Dice = {
  roll() {
    throw new Error('An action rolled a die that its odds cannot follow');
  },
};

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
  const budget = { left: MAX_REHEARSALS };
  try {
    return {
      completesCombos: plan.steps.filter(({ next }) => !next).map(({ combo }) => combo.comboId),
      targets: [...new Set([...plan.reached, ...struck])].map((target) =>
        oddsAgainst(board, plan, target, budget),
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

function oddsAgainst(board: Board, plan: Plan, target: Combatant, budget: { left: number }): TargetOdds {
  const odds = { targetId: target.id, hitChance: 0, criticalChance: 0, defeatChance: 0, expectedDamage: 0 };
  const byAmount = new Map<number, number>();
  const rolls = new BranchingRolls();
  do {
    if (budget.left-- === 0) throw new TooManyOutcomes();
    const { isHit, isCritical, isDefeated, lost } = rehearse(board, plan, target, rolls);
    const { probability } = rolls;
    if (isHit) odds.hitChance += probability;
    if (isCritical) odds.criticalChance += probability;
    if (isDefeated) odds.defeatChance += probability;
    odds.expectedDamage += lost * probability;
    byAmount.set(lost, (byAmount.get(lost) ?? 0) + probability);
  } while (rolls.advance());

  return {
    targetId: target.id,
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

interface Outcome {
  isHit: boolean;
  isCritical: boolean;
  isDefeated: boolean;
  lost: number;
}

/** Plays the action on a board that holds copies of only the user and one target. */
function rehearse({ state, content }: Board, plan: Plan, target: Combatant, rolls: Rolls): Outcome {
  const user = { ...plan.user };
  const victim = target === plan.user ? user : { ...target };
  const copiesOf = (originals: readonly Combatant[]): Combatant[] =>
    originals
      .filter((one) => one === target || one === plan.user)
      .map((one) => (one === target ? victim : user));
  const stage = { ...state, combatants: victim === user ? [user] : [user, victim] };

  const outcome = { isHit: false, isCritical: false, isDefeated: false, lost: 0 };
  const emit = (event: TacticsEvent | EndingEvent): void => {
    evolve(stage, event);
    if (event.type === 'AttackRolled') outcome.isCritical = event.data.critical;
    if (event.type === 'DamageDealt' && event.data.targetId === target.id) {
      outcome.lost += event.data.amount - (event.data.overkill ?? 0);
    }
  };
  const hit = perform(new Fight({ state: stage, content, dice: NO_DICE, emit }, rolls), {
    ...plan,
    user,
    reached: copiesOf(plan.reached),
    bonuses: plan.bonuses.map((bonus) => ({ ...bonus, candidates: copiesOf(bonus.candidates) })),
  });
  outcome.isHit = hit.includes(victim) || !plan.reached.includes(target);
  outcome.isDefeated = victim.condition === 'defeated';
  return outcome;
}
