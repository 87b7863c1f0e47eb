import { Refusal } from '@skald/engine/rules';
import { estimateWounds } from '../odds/estimate';
import { attackOutcome, meanOf } from '../odds/attack-outcome';
import { Budget } from '../odds/budget';
import { refuse } from '../refusals';
import type { Rulebook } from '../rules/rulebook';
import type { Choice } from '../rules/vocabulary';
import type { Fighter } from '../units/fighter';
import { planAttack } from './attack';
import type { Arming, Attack } from './attack';
import { findLivingModel } from './target';
import type { Situation } from './volley';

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

/** Step 1. Where a rule offers a choice and none is given, takes the one that expects more wounds. */
export function declareAttack(
  rulebook: Rulebook,
  armings: readonly Arming[],
  target: Fighter,
  situation: Situation,
  model?: number,
): Attack {
  const plan = (choice: Choice | undefined): Attack =>
    planAttack(rulebook, armings, target, { ...situation, choice }, model);
  const hasChoice = armings.some(({ armament }) =>
    armament.traits.in(situation.phase).some(({ when }) => when.choice),
  );
  if (!hasChoice) return plan(undefined);
  if (situation.choice) return plan(situation.choice);
  const [hit, ap] = [plan('hit'), plan('ap')];
  return advantageOf(ap, hit) > TIE ? ap : hit;
}

function advantageOf(one: Attack, other: Attack): number {
  const exact = Budget.within(
    CHOICE_BUDGET,
    (budget) => meanOf(attackOutcome(one, budget).wounds) - meanOf(attackOutcome(other, budget).wounds),
  );
  return exact ?? estimateWounds(one) - estimateWounds(other);
}
