import { Refusal } from '@skald/engine/rules';
import { estimateWounds } from '../odds/estimate';
import { attackOutcome } from '../odds/attack-outcome';
import { Budget } from '../odds/budget';
import { distributionOf } from '../odds/distribution';
import { refuse } from '../refusals';
import type { Rulebook } from '../rules/rulebook';
import type { Choice } from '../rules/vocabulary';
import type { Fighter } from '../units/fighter';
import { planAttack } from './attack';
import type { Arming, Attack } from './attack';
import type { Situation } from './situation';
import { findLivingModel } from './target';

/** Enough for any attack of a real army. Past it, the choice is made by an estimate. */
const CHOICE_BUDGET = 2_000_000;
/** Smaller differences are rounding, and must not decide anything. */
const TIE = 1e-9;

/** The index of the model that a command names, if it names one. */
export function namedModel(target: Fighter, modelId: string | undefined): number | undefined | Refusal {
  if (modelId === undefined) return undefined;
  const living = target.models.filter(({ woundsLeft }) => woundsLeft > 0).map(({ id }) => id);
  return (
    findLivingModel(target.models, modelId) ??
    refuse('unknown-model', `the target has no living model "${modelId}"; it has ${living.join(', ')}`)
  );
}

/** Step 1. Where a rule offers a choice and none is given, takes the one that expects more wounds. `payer` is charged for finding that out. */
export function declareAttack(
  rulebook: Rulebook,
  armings: readonly Arming[],
  target: Fighter,
  situation: Situation,
  model?: number,
  payer?: Budget,
): Attack {
  const plan = (choice: Choice | undefined): Attack =>
    planAttack(rulebook, armings, target, { ...situation, choice }, model);
  if (!offersChoice(armings, situation)) return plan(undefined);
  if (situation.choice) return plan(situation.choice);
  const [hit, ap] = [plan('hit'), plan('ap')];
  return advantageOf(ap, hit, payer) > TIE ? ap : hit;
}

function offersChoice(armings: readonly Arming[], { phase }: Situation): boolean {
  return armings.some(({ armament }) => armament.traits.in(phase).some(({ when }) => when.choice));
}

function advantageOf(one: Attack, other: Attack, payer: Budget | undefined): number {
  const meanWounds = (attack: Attack, budget: Budget): number =>
    distributionOf(attackOutcome(attack, { budget }).endings, ({ casualties }) => casualties.wounds).mean;
  const exact = Budget.within(
    CHOICE_BUDGET,
    (budget) => meanWounds(one, budget) - meanWounds(other, budget),
    payer,
  );
  return exact ?? estimateWounds(one) - estimateWounds(other);
}
