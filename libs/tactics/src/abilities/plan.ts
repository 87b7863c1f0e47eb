import { Refusal } from '@skald/engine/rules';
import type { CommandOf } from '../battle/commands';
import type { Board } from '../battle/fight';
import type { TacticsRefusal } from '../battle/refusals';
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
import { plainAttackOf, readyAbility, readyItem } from './repertoire';
import { markOf, reachedBy } from './targeting';
import type { Aim, Mark } from './targeting';

export type ActionCommand = CommandOf<'attack' | 'use-ability' | 'use-item'>;

/** All about an action that is settled before the first roll. Making one is what checks the command. */
export interface Plan extends Mark {
  readonly user: Combatant;
  readonly action: Action;
  /** Set when the action is an ability. */
  readonly ability: AbilityDefinition | undefined;
  /** Set when the action uses an item. */
  readonly itemId: string | undefined;
  readonly direction: Direction;
  readonly landing: Cell | undefined;
  readonly isMelee: boolean;
  readonly reached: readonly Combatant[];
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
    return use instanceof Refusal ? use : aimAction(board, user, use, command, undefined, itemId);
  }
  const ability = readyAbility(content, user, command.abilityId.toLowerCase());
  return ability instanceof Refusal ? ability : aimAction(board, user, ability, command, ability);
}

function aimAction(
  board: Board,
  user: Combatant,
  action: Action,
  aim: Aim,
  ability?: AbilityDefinition,
  itemId?: string,
): Plan | TacticsRefusal {
  const mark = markOf(board, user, action, aim);
  if (mark instanceof Refusal) return mark;
  const { target, center } = mark;
  const leaps = action.effects.some(({ type }) => type === 'move-user');
  const landing = leaps ? landingCell(board, user, target, center) : undefined;
  if (landing instanceof Refusal) return landing;

  const direction = aim.direction ?? directionTo(user.position, center);
  const steps = ability ? stepsFilledBy(board.content, user, ability.id, target) : NONE;
  const reached = reachedBy(board, user, action, mark, direction, spreadOf(steps));
  const bonuses = ability ? planBonuses(board, user, steps, mark, reached) : NONE;
  const isMelee = leaps || action.range === 1;
  return {
    user,
    action,
    ability,
    itemId,
    target,
    center,
    direction,
    landing,
    isMelee,
    reached,
    steps,
    bonuses,
  };
}
