import type { CommandOf } from '../battle/commands';
import type { Board } from '../battle/board';
import type { Fight } from '../battle/fight';
import { isRefusal } from '../battle/refusals';
import type { TacticsRefusal } from '../battle/refusals';
import { combatantOf, isStanding } from '../battle/roster';
import type { Combatant } from '../battle/state';
import { planBonuses, spreadOf } from '../combos/bonuses';
import type { PlannedBonus } from '../combos/bonuses';
import { stepsFilledBy } from '../combos/progress';
import type { FilledStep } from '../combos/progress';
import type { Cell } from '../grid/grid';
import { directionTo } from '../grid/shapes';
import type { Direction } from '../grid/shapes';
import { landingCell } from '../movement/leap';
import type { AbilityDefinition, Action } from './definition';
import { hasLeap } from './effect-definition';
import type { EffectOf } from './effect-definition';
import { plainAttackOf, readyAbility, readyItem } from './repertoire';
import { markOf, reachedBy } from './targeting';
import type { Aim, Mark } from './targeting';

export type ActionCommand = CommandOf<'attack' | 'use-ability' | 'use-item'>;

/** Where the effects of an action or of a trigger go. */
export interface Delivery extends Mark {
  readonly user: Combatant;
  readonly action: Action;
  readonly direction: Direction;
  readonly landing: Cell | undefined;
  readonly reached: readonly Combatant[];
}

/** All about an action that is settled before the first roll. Making one is what checks the command. */
export interface Plan extends Delivery {
  /** Set when the action is an ability. */
  readonly ability: AbilityDefinition | undefined;
  /** Set when the action uses an item. */
  readonly itemId: string | undefined;
  /** It is an effect of something else, so it spends nothing and advances no combo. */
  readonly isEffect: boolean;
  readonly steps: readonly FilledStep[];
  readonly bonuses: readonly PlannedBonus[];
}

const NONE: readonly never[] = [];

export function planAction(board: Board, user: Combatant, command: ActionCommand): Plan | TacticsRefusal {
  const { content } = board;
  if (command.type === 'attack') return aimAction(board, user, plainAttackOf(content, user), command);
  if (command.type === 'use-item') {
    const itemId = command.itemId.toLowerCase();
    const use = readyItem(content, user, itemId);
    return isRefusal(use) ? use : aimAction(board, user, use, command, { itemId });
  }
  const ability = readyAbility(board, user, command.abilityId.toLowerCase());
  return isRefusal(ability) ? ability : aimAction(board, user, ability, command, { ability });
}

/** Checks a command against what its team knows. Whom it reaches is then a matter of the truth. */
export function planCommand(fight: Fight, user: Combatant, command: ActionCommand): Plan | TacticsRefusal {
  const plan = planAction(fight.known, fight.asKnown(user), command);
  if (isRefusal(plan) || fight.known === fight) return plan;
  return withReach(fight, { ...plan, user, target: plan.target && combatantOf(fight.state, plan.target.id) });
}

/** Undefined when the recipient is out of range, out of sight or not of the kind that the action is aimed at. */
export function planAsEffect(
  board: Board,
  user: Combatant,
  effect: EffectOf<'attack' | 'use-ability'>,
  recipient: Combatant,
): Plan | undefined {
  const ability = effect.type === 'attack' ? undefined : board.content.abilities.get(effect.abilityId);
  const action = ability ?? plainAttackOf(board.content, user);
  const isAtCell = action.target === 'cell' && !isStanding(recipient);
  const aim = isAtCell
    ? { position: recipient.position }
    : action.target === 'self'
      ? {}
      : { targetId: recipient.id };
  const plan = aimAction(board, user, action, aim, { ability, isEffect: true });
  return isRefusal(plan) || (plan.landing && !isStanding(user)) ? undefined : plan;
}

function aimAction(
  board: Board,
  user: Combatant,
  action: Action,
  aim: Aim,
  { ability, itemId, isEffect = false }: Partial<Pick<Plan, 'ability' | 'itemId' | 'isEffect'>> = {},
): Plan | TacticsRefusal {
  const mark = markOf(board, user, action, aim);
  if (isRefusal(mark)) return mark;
  const { target, center } = mark;
  const leaps = hasLeap(action.effects);
  const landing = leaps ? landingCell(board, user, target, center) : undefined;
  if (isRefusal(landing)) return landing;

  const direction = aim.direction ?? directionTo(user.position, center);
  return withReach(board, { user, action, ability, itemId, isEffect, target, center, direction, landing });
}

function withReach(board: Board, aimed: Omit<Plan, 'reached' | 'steps' | 'bonuses'>): Plan {
  const { user, action, ability, itemId, isEffect, target, center, direction, landing } = aimed;
  const steps = ability && !isEffect ? stepsFilledBy(board.content, user, ability.id, target) : NONE;
  const reached = reachedBy(board, user, action, aimed, direction, spreadOf(steps));
  const bonuses = ability ? planBonuses(board, user, steps, aimed, reached) : NONE;
  return {
    user,
    action,
    ability,
    itemId,
    isEffect,
    target,
    center,
    direction,
    landing,
    reached,
    steps,
    bonuses,
  };
}
