import type { Effect } from '../abilities/effect-definition';
import type { Plan } from '../abilities/plan';
import type { Board } from '../battle/board';
import { isStanding } from '../battle/roster';
import type { Combatant } from '../battle/state';
import { asksOfFlanks } from '../conditions/definition';
import type { Feature } from '../content/content';
import { venomOf } from '../monsters/trait-effects';
import { leap } from '../movement/leap';
import { activeAuras } from '../passives/auras';
import { featuresOf } from '../passives/features';
import { MOMENTS_OF_BLOWS } from '../triggers/definition';
import { BranchingRolls } from './branching-rolls';
import type { Budget } from './budget';
import { Stage } from './stage';
import { FateTally } from './tally';

/** These touch nobody but whom they land on. */
const CONTAINED: readonly Effect['type'][] = [
  'damage',
  'heal',
  'shield',
  'apply-status',
  'remove-status',
  'create-zone',
  'move-user',
  'change-resource',
  'reset-cooldown',
];

/** Whether nothing that befalls one target can bear on another, or on anyone else. In doubt, it is not so. */
export function areTargetsSeparate(board: Board, plan: Plan, targets: readonly Combatant[]): boolean {
  const { state, content } = board;
  const { effects } = plan.action;
  const isContained = (effect: Effect): boolean =>
    CONTAINED.includes(effect.type) && !effect.if && !('drain' in effect) && ('on' in effect || !effect.save);
  if (!effects.every(isContained) || (plan.landing && activeAuras(board).length > 0)) return false;

  const zoneIds = [...state.zones, ...effects].flatMap((part) => ('zoneId' in part ? part.zoneId : []));
  const gainable = [
    ...effects.map((effect) => (effect.type === 'apply-status' ? effect.statusId : undefined)),
    ...plan.bonuses.map(({ bonus }) => bonus.statusEffectId),
    ...zoneIds.map((id) => content.zones.get(id).statusEffectId),
    ...plan.user.traitIds.map((id) => venomOf(content.traits.get(id))?.statusId),
  ];
  const involved = [
    ...[plan.user, ...targets].flatMap((one) => featuresOf(content, one)),
    ...gainable.flatMap((id) => content.features.status.get(id ?? '') ?? []),
  ];
  const mourns = ({ triggers }: Feature): boolean =>
    triggers?.some(({ when }) => when === 'ally-defeated') ?? false;
  return (
    !involved.some(reachesFurther) &&
    !state.combatants.some((one) => isStanding(one) && featuresOf(content, one).some(mourns))
  );
}

function reachesFurther({ triggers = [], modifiers = [] }: Feature): boolean {
  return (
    triggers.some(({ when }) => MOMENTS_OF_BLOWS.includes(when)) ||
    modifiers.some((modifier) => asksOfFlanks(modifier.if))
  );
}

/** The odds of an action whose targets are separate. Its user is among them too, if a leap or a price may hurt it. */
export function tallySeparately(
  board: Board,
  plan: Plan,
  targets: readonly Combatant[],
  budget: Budget,
): Map<string, FateTally> {
  const { user, landing, action } = plan;
  const tallies = new Map(targets.map((target) => [target.id, tallyAlone(board, plan, target, budget)]));
  const hasPrice = action.effects.some((effect) => effect.type === 'damage' && effect.on === 'self');
  if (!tallies.has(user.id) && (landing !== undefined || hasPrice)) {
    const own = tallyAlone(board, plan, user, budget);
    if (own.isEverHurt) tallies.set(user.id, own);
  }
  return tallies;
}

/** The user as a leap may leave it. `landing` is set when the leap is still to be played. */
interface Arrival {
  probability: number;
  readonly user: Combatant;
  readonly landing: Plan['landing'];
  readonly board: Board;
}

/** Plays the action for each way that its rolls can come out, on only the user and one target. So the targets' ways add up, and do not multiply. */
function tallyAlone(board: Board, plan: Plan, target: Combatant, budget: Budget): FateTally {
  const tally = new FateTally();
  const unstruck = { isHit: !plan.reached.includes(target), isCritical: false, isDefeated: false, lost: 0 };
  for (const { probability, user, landing, board: after } of arrivalsOf(board, plan, target, budget)) {
    const rolls = new BranchingRolls(budget);
    const cast = target === plan.user ? [user] : [user, target];
    do {
      const fate = isStanding(user)
        ? new Stage(after, cast, rolls, budget).play({ ...plan, landing }, false).get(target.id)
        : unstruck;
      tally.add(probability * rolls.probability, fate);
    } while (rolls.advance());
  }
  return tally;
}

/**
 * The zones that a leap lands in may hurt the user by any of many amounts. Those that make no difference to the
 * target are put together, or each would multiply the ways of the blow that follows.
 */
function arrivalsOf(
  board: Board,
  { user: leaper, landing }: Plan,
  target: Combatant,
  budget: Budget,
): Iterable<Arrival> {
  if (!landing || target === leaper) return [{ probability: 1, user: leaper, landing, board }];

  // Only Berserker, and modifiers' conditions, make a blow depend on its dealer's health.
  const hasModifiers = (one: Combatant): boolean =>
    featuresOf(board.content, one).some(({ modifiers }) => modifiers);
  const alike = new Map<string, Arrival>();
  const rolls = new BranchingRolls(budget);
  do {
    const stage = new Stage(board, [leaper], rolls, budget);
    const user = stage.copyOf(leaper);
    leap(stage.fight, user, landing);
    const healthMatters = user.traitIds.length > 0 || hasModifiers(user) || hasModifiers(target);
    const key = JSON.stringify([
      isStanding(user),
      user.statuses,
      healthMatters && [user.health, user.shield],
    ]);
    const arrival = alike.get(key) ?? { probability: 0, user, landing: undefined, board: stage.fight };
    arrival.probability += rolls.probability;
    alike.set(key, arrival);
  } while (rolls.advance());
  return alike.values();
}
