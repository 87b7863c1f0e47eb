import { Refusal } from '@skald/engine/rules';
import type { Board } from '../battle/board';
import { lookUpCombatant, refuseUnseen } from '../battle/look-up';
import { isRefusal } from '../battle/refusals';
import type { TacticsRefusal } from '../battle/refusals';
import { areAllies, canBeRevived, isAffected, isStanding } from '../battle/roster';
import type { Combatant, TacticsState } from '../battle/state';
import type { TacticsContent } from '../content/content';
import type { Affected } from '../content/fields';
import { isUnseenBy } from '../fog/sight';
import { distance, formatCell, straightDistance } from '../grid/grid';
import type { Cell } from '../grid/grid';
import { covers } from '../grid/shapes';
import type { Direction, Footprint, Shape } from '../grid/shapes';
import { TACTICS_LIMITS } from '../limits';
import { refuseSolid } from '../movement/destination';
import { harmsEnemies } from '../zones/influence';
import type { Action } from './definition';
import { landsOn } from './effect-definition';
import type { Effect } from './effect-definition';
import { canSee, isHiddenFrom } from './line-of-sight';

/** Where a command points an action. */
export interface Aim {
  readonly targetId?: string | undefined;
  readonly position?: Cell | undefined;
  readonly direction?: Direction | undefined;
}

export interface Mark {
  /** The combatant singled out, which for an action on oneself is the user. */
  readonly target: Combatant | undefined;
  readonly center: Cell;
}

/** Whether an action is aimed at an enemy, or harms those whom it reaches. */
export function isHostile(content: TacticsContent, { target, area, effects }: Action): boolean {
  if (target === 'enemy') return true;
  if (target === 'ally' || target === 'fallen-ally' || (target === 'self' && !area)) return false;
  return effects.some((effect) => landsOn(effect, 'target') && isHarmful(content, effect));
}

function isHarmful(content: TacticsContent, effect: Effect): boolean {
  switch (effect.type) {
    case 'damage':
    case 'attack':
    case 'push':
    case 'pull':
      return true;
    case 'apply-status':
      return content.statuses.get(effect.statusId).category === 'debuff';
    case 'remove-status':
      return effect.category === 'buff';
    case 'change-resource':
      return effect.amount < 0;
    case 'use-ability':
      return ['enemy', 'cell'].includes(content.abilities.get(effect.abilityId).target);
    default:
      return false;
  }
}

/** Whether an action ends the statuses that end on an attack. */
export function isAttack(content: TacticsContent, action: Action): boolean {
  return (
    isHostile(content, action) ||
    (content.switches.countsZonesAsAttacks &&
      action.effects.some((effect) => effect.type === 'create-zone' && harmsEnemies(content, effect.zoneId)))
  );
}

/** Checks an aim against what the action may be pointed at, and against range and sight. */
export function markOf(board: Board, user: Combatant, action: Action, aim: Aim): Mark | TacticsRefusal {
  const mark =
    action.target === 'cell' ? cellMark(board, user, aim) : combatantMark(board, user, action, aim);
  if (isRefusal(mark)) return mark;
  const away = distance(user.position, mark.center);
  if (away <= action.range && canSee(board, user, user.position, mark.center)) return mark;

  const name = mark.target?.id ?? formatCell(mark.center);
  return away > action.range
    ? new Refusal('out-of-range', `${name} is ${away} cells away, and the range is ${action.range}`)
    : new Refusal('no-line-of-sight', `${user.id} cannot see ${name}`);
}

function cellMark(board: Board, user: Combatant, { targetId, position }: Aim): Mark | TacticsRefusal {
  if (position && targetId !== undefined) {
    return new Refusal('invalid-target', 'give a position or a targetId, not both');
  }
  if (position) return refuseSolid(board.state.grid, position) ?? { target: undefined, center: position };
  if (targetId === undefined) return new Refusal('target-required', 'this needs a position or a targetId');
  return singleOut(board, user, targetId);
}

function combatantMark(
  board: Board,
  user: Combatant,
  { target: kind }: Action,
  aim: Aim,
): Mark | TacticsRefusal {
  if (aim.position) {
    return new Refusal('invalid-target', 'this is aimed at a combatant, so it takes no position');
  }
  if (aim.targetId === undefined) {
    const isRequired = kind === 'enemy' || kind === 'fallen-ally';
    return isRequired
      ? new Refusal('target-required', 'this needs a targetId')
      : { target: user, center: user.position };
  }
  const mark = singleOut(board, user, aim.targetId, kind === 'fallen-ally');
  if (isRefusal(mark)) return mark;
  const { target } = mark;
  if (kind === 'self' && target !== user) {
    return new Refusal('invalid-target', `${user.id} can use this only on itself`);
  }
  if ((kind === 'enemy') === areAllies(target, user)) {
    return new Refusal(
      'invalid-target',
      `${target.id} is not an ${kind === 'enemy' ? kind : 'ally'} of ${user.id}`,
    );
  }
  return mark;
}

function singleOut(
  { state, content }: Board,
  user: Combatant,
  id: string,
  isFallen = false,
): { target: Combatant; center: Cell } | TacticsRefusal {
  const target = lookUpCombatant(state, id);
  if (isRefusal(target)) return target;
  if (isUnseenBy(state, user.teamId, target)) return refuseUnseen(id);
  if (isFallen && !canBeRevived(state, target)) {
    return new Refusal(
      'invalid-target',
      isStanding(target) ? `${id} has not fallen` : `${id} has left the fight, or its team has`,
    );
  }
  if (!isFallen && !isStanding(target)) {
    return new Refusal('invalid-target', `${id} is out of the fight (${target.condition})`);
  }
  if (isHiddenFrom(content, target, user)) return new Refusal('target-hidden', `${id} cannot be singled out`);
  return { target, center: target.position };
}

/** Those who stand in a footprint, or for a revival lie in it, nearest to its centre first. */
export function combatantsIn(
  state: TacticsState,
  footprint: Footprint,
  user: Combatant,
  affects: Affected,
  withFallen = false,
): Combatant[] {
  const { center } = footprint;
  return state.combatants
    .filter(
      (other) =>
        covers(footprint, other.position.x, other.position.y) &&
        (isStanding(other) || (withFallen && canBeRevived(state, other))) &&
        isAffected(affects, user, other),
    )
    .sort((a, b) => straightDistance(a.position, center) - straightDistance(b.position, center))
    .slice(0, TACTICS_LIMITS.areaTargets);
}

export function circleAround(center: Cell, radius: number): Footprint {
  return { shape: 'Circle', radius, center, direction: 'e' };
}

export function footprintOf({ area }: Action, center: Cell, direction: Direction): Footprint {
  return area ? { shape: area.shape, radius: area.radius, center, direction } : circleAround(center, 0);
}

/** Whom an action's effects reach. `spread` is the radius that a combo adds around its mark. */
export function reachedBy(
  { state, content }: Board,
  user: Combatant,
  action: Action,
  { target, center }: Mark,
  direction: Direction,
  spread = 0,
): Combatant[] {
  const { area } = action;
  const isCell = action.target === 'cell';
  if (target && !isCell && !area && spread === 0) return [target];
  if (!action.effects.some((effect) => landsOn(effect, 'target'))) return [];

  const side = isHostile(content, action) ? 'enemies' : 'allies';
  const footprint = footprintOf(action, center, direction);
  const reached = new Set([
    ...(target && !isCell && action.target !== 'self' ? [target] : []),
    ...combatantsIn(
      state,
      footprint,
      user,
      area?.affects ?? side,
      action.effects.some(({ type }) => type === 'revive'),
    ),
    ...(spread > 0 ? combatantsIn(state, circleAround(center, spread), user, side) : []),
  ]);
  return [...reached].slice(0, TACTICS_LIMITS.areaTargets);
}

/** Of its area, and of the zones that it lays. */
export function shapesOf(content: TacticsContent, { area, effects }: Action): Shape[] {
  const zones = effects.flatMap((effect) =>
    effect.type === 'create-zone' ? content.zones.get(effect.zoneId) : [],
  );
  return [...(area ? [area] : []), ...zones].map(({ shape }) => shape);
}

/** Whether its `direction` matters. */
export function isPointed(content: TacticsContent, action: Action): boolean {
  return shapesOf(content, action).some((shape) => shape === 'Line' || shape === 'Cone');
}
