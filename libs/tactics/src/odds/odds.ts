import { z } from 'zod';
import { Refusal } from '@skald/engine/rules';
import { planAction } from '../abilities/plan';
import type { Plan } from '../abilities/plan';
import type { TacticsCommand } from '../battle/commands';
import type { Board } from '../battle/board';
import { isRefusal } from '../battle/refusals';
import type { TacticsRefusal } from '../battle/refusals';
import { ThrownRolls } from '../battle/rolls';
import type { Combatant, TacticsState } from '../battle/state';
import type { TacticsContent } from '../content/content';
import { refuseAction, turnTaker } from '../turns/permission';
import { BranchingRolls } from './branching-rolls';
import { Budget, EVENTS_TO_COUNT, EVENTS_TO_SAMPLE, TooManyOutcomes, withinBudget } from './budget';
import { LongestRolls } from './longest-rolls';
import { SampleDice } from './sample-dice';
import { areTargetsSeparate, tallySeparately } from './separate-targets';
import { Stage } from './stage';
import { BoardTally, targetOddsSchema } from './tally';
import type { FateTally } from './tally';

const SAMPLES = { least: 30, most: 4000 };

export const tacticsOddsSchema = z
  .object({
    exact: z
      .boolean()
      .describe('False when counting every outcome was too much work, and the odds are sampled'),
    samples: z.int().optional(),
    completesCombos: z
      .array(z.string())
      .describe('The combos that the command finishes. Their bonuses are counted'),
    targets: z.array(targetOddsSchema),
  })
  .meta({ id: 'TacticsOdds' });
export type TacticsOdds = z.infer<typeof tacticsOddsSchema>;

/** Got by playing the real action, and the triggers that it sets off: once for each way that its rolls can come out, or else many times over. */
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
  if (isRefusal(user)) return user;
  const plan = refuseAction(board, user, command) ?? planAction(board, user, command);
  if (isRefusal(plan)) return plan;

  const struck = plan.bonuses.flatMap(({ bonus, candidates }) =>
    bonus.effectType === 'ExtraDamage' ? candidates : [],
  );
  const targets = [...new Set([...plan.reached, ...struck])];
  const counted = withinBudget(() => count(board, plan, targets));
  const { tallies, samples } = counted
    ? { tallies: counted, samples: undefined }
    : sample(board, plan, targets);
  if (samples !== undefined && samples < SAMPLES.least) {
    return new Refusal('odds-too-large', 'this action causes too much to be counted, or even sampled');
  }
  return {
    exact: samples === undefined,
    ...(samples !== undefined && { samples }),
    completesCombos: plan.steps.filter(({ next }) => !next).map(({ combo }) => combo.comboId),
    targets: [...tallies].map(([id, tally]) => ({
      ...tally.odds(id),
      ...(!targets.some((target) => target.id === id) && { indirect: true as const }),
      ...(samples !== undefined && { intervals: tally.intervals() }),
    })),
  };
}

function count(board: Board, plan: Plan, targets: readonly Combatant[]): Map<string, FateTally> {
  const budget = new Budget(EVENTS_TO_COUNT);
  // Where a command is cut short depends on all of its targets, and on each die that its events list.
  const longest = new Stage(board, board.state.combatants, new LongestRolls(), budget);
  longest.play(plan, true);
  if (longest.fight.isLong) throw new TooManyOutcomes();
  return (areTargetsSeparate(board, plan, targets) ? tallySeparately : tallyTogether)(
    board,
    plan,
    targets,
    budget,
  );
}

/** Plays the action on the whole board, for each way that its rolls can come out. */
export function tallyTogether(
  board: Board,
  plan: Plan,
  targets: readonly Combatant[],
  budget: Budget,
): Map<string, FateTally> {
  const tally = new BoardTally(targets.map(({ id }) => id));
  const rolls = new BranchingRolls(budget);
  do {
    const stage = new Stage(board, board.state.combatants, rolls, budget);
    const fates = stage.play(plan, true);
    if (stage.fight.isLong) throw new TooManyOutcomes();
    tally.add(rolls.probability, fates);
  } while (rolls.advance());
  return tally.byId;
}

function sample(
  board: Board,
  plan: Plan,
  targets: readonly Combatant[],
): { tallies: Map<string, FateTally>; samples: number } {
  const budget = new Budget(EVENTS_TO_SAMPLE);
  const rolls = new ThrownRolls(new SampleDice(budget));
  const tally = new BoardTally(targets.map(({ id }) => id));
  let samples = 0;
  withinBudget(() => {
    for (; samples < SAMPLES.most; samples++) {
      tally.add(1, new Stage(board, board.state.combatants, rolls, budget).play(plan, true));
    }
  });
  return { tallies: tally.byId, samples };
}
