import { planAction } from '../abilities/plan';
import type { ActionCommand, Plan } from '../abilities/plan';
import { landsOn } from '../abilities/effect-definition';
import { circleAround, footprintOf, isHostile } from '../abilities/targeting';
import type { Board } from '../battle/board';
import { isRefusal } from '../battle/refusals';
import type { TacticsRefusal } from '../battle/refusals';
import { areAllies, isStanding } from '../battle/roster';
import type { Combatant, ComboProgress, Zone } from '../battle/state';
import { spreadOf } from '../combos/bonuses';
import type { Cell } from '../grid/grid';
import { cellsOf, covers } from '../grid/shapes';
import { refuseAction, turnTaker } from '../turns/permission';
import { influenceOf } from '../zones/influence';
import { zoneOf } from '../zones/lifetime';

export interface Reached {
  readonly id: string;
  /** The user counts as its own ally. */
  readonly isAlly: boolean;
}

export interface ZonePreview {
  /** As it would be laid, but for its id. */
  readonly zone: Zone;
  /** Those who stand in it and whom it affects. It first acts on them as their turns start. */
  readonly caught: readonly (Reached & { readonly isHarmed: boolean })[];
  /** Those who stand in it and whom it leaves alone. */
  readonly spared: readonly Reached[];
}

/** All about an action that is settled before its first roll. */
export interface ActionPreview {
  /** Of its area, and of the spread that a combo gives it. */
  readonly cells: readonly Cell[];
  readonly reached: readonly Reached[];
  /** Whether it is meant to harm those whom it reaches. */
  readonly isHostile: boolean;
  readonly zones: readonly ZonePreview[];
  /** Where its user leaps to. */
  readonly landing: Cell | undefined;
  /** The steps of combos that it fills. */
  readonly steps: readonly Readonly<{ comboId: string; step: number; totalSteps: number }>[];
  /** The combos whose next step it would be, if it met that step's requirements. */
  readonly missedCombos: readonly ComboProgress[];
}

/** Makes the plan that playing the command would, so it is refused as the command would be. */
export function previewAction(board: Board, command: ActionCommand): ActionPreview | TacticsRefusal {
  const user = turnTaker(board.state, command.actorId);
  if (isRefusal(user)) return user;
  const plan = refuseAction(board, user, command) ?? planAction(board, user, command);
  if (isRefusal(plan)) return plan;

  const { action, ability, landing, steps, bonuses } = plan;
  const byBonus = bonuses.flatMap(({ candidates }) => candidates).filter((other) => other !== user);
  return {
    cells: cellsStruckBy(board, plan),
    reached: [...new Set([...plan.reached, ...byBonus])].map((one) => reachedOf(user, one)),
    isHostile: isHostile(board.content, action),
    zones: action.effects.flatMap((effect) =>
      effect.type === 'create-zone' ? previewZone(board, plan, effect.zoneId) : [],
    ),
    landing,
    steps: steps.map(({ combo, before }) => ({
      comboId: combo.comboId,
      step: (before?.step ?? 0) + 1,
      totalSteps: combo.steps.length,
    })),
    missedCombos: user.comboProgress.filter(
      ({ comboId, nextAbilityId }) =>
        nextAbilityId === ability?.id && !steps.some(({ combo }) => combo.comboId === comboId),
    ),
  };
}

function cellsStruckBy({ state }: Board, { action, center, direction, steps }: Plan): Cell[] {
  const spread = spreadOf(steps);
  const hasArea = action.area !== undefined || action.target === 'cell' || spread > 0;
  if (!hasArea || !action.effects.some((effect) => landsOn(effect, 'target'))) return [];
  const own = footprintOf(action, center, direction);
  const around = spread > 0 ? cellsOf(state.grid, circleAround(center, spread)) : [];
  return [...cellsOf(state.grid, own), ...around.filter(({ x, y }) => !covers(own, x, y))];
}

function previewZone(board: Board, { user, center, direction, landing }: Plan, zoneId: string): ZonePreview {
  const zone = { id: zoneId, ...zoneOf(board, user, zoneId, center, direction) };
  const inside = board.state.combatants.filter((one) => {
    const { x, y } = (one === user ? landing : undefined) ?? one.position;
    return isStanding(one) && covers(zone, x, y);
  });
  const caught = inside.flatMap((one) => {
    const influence = influenceOf(board.content, zone, one);
    return influence ? { ...reachedOf(user, one), isHarmed: influence.isHarmful } : [];
  });
  const spared = inside.filter((one) => !caught.some(({ id }) => id === one.id));
  return { zone, caught, spared: spared.map((one) => reachedOf(user, one)) };
}

function reachedOf(user: Combatant, one: Combatant): Reached {
  return { id: one.id, isAlly: areAllies(user, one) };
}
