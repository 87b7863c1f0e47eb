import type { Board } from '../battle/board';
import type { CommandOf } from '../battle/commands';
import { isRefusal } from '../battle/refusals';
import type { TacticsRefusal } from '../battle/refusals';
import type { Combatant, Zone } from '../battle/state';
import type { Cell } from '../grid/grid';
import { covers } from '../grid/shapes';
import { movementLeft } from '../movement/ground';
import { planMove } from '../movement/move';
import type { Route } from '../movement/pathfinding';
import { describeTrigger } from '../reports/rule-text';
import { isSetOff, watchesOn } from '../triggers/reach';
import { refuseFallen, turnTaker } from '../turns/permission';
import { influenceOf } from '../zones/influence';

/** A zone that a move enters, and that affects the walker. */
export interface ZoneOnTheWay {
  readonly zone: Zone;
  readonly at: Cell;
  readonly isHarmful: boolean;
}

/** An enemy's trigger that a step sets off, if the trigger's own condition holds. */
export interface ReactionOnTheWay {
  readonly bearerId: string;
  /** Where the walker stands when it fires. */
  readonly at: Cell;
  /** The trigger, in words. */
  readonly rule: string;
}

/** A move as it goes if nothing on the way stops it. */
export interface MovePreview extends Route {
  readonly from: Cell;
  readonly movementLeft: number;
  readonly zones: readonly ZoneOnTheWay[];
  readonly reactions: readonly ReactionOnTheWay[];
}

export function previewMove(board: Board, command: CommandOf<'move'>): MovePreview | TacticsRefusal {
  const walker = turnTaker(board.state, command.actorId);
  if (isRefusal(walker)) return walker;
  const left = movementLeft(board, walker);
  const route = refuseFallen(walker) ?? planMove(board, walker, command, left);
  if (isRefusal(route)) return route;

  const steps = route.path.map((to, index) => [route.path[index - 1] ?? walker.position, to] as const);
  return {
    ...route,
    from: walker.position,
    movementLeft: left - route.cost,
    zones: zonesAlong(board, walker, steps),
    reactions: reactionsAlong(board, walker, steps),
  };
}

type Steps = readonly (readonly [from: Cell, to: Cell])[];

/** A zone acts once in a turn, so one that has acted is left out, and so is a second entry. */
function zonesAlong({ state, content }: Board, walker: Combatant, steps: Steps): ZoneOnTheWay[] {
  return state.zones.flatMap((zone) => {
    const influence = influenceOf(content, zone, walker);
    const entry = steps.find(([from, to]) => covers(zone, to.x, to.y) && !covers(zone, from.x, from.y));
    if (!influence || !entry || state.tickedZoneIds.includes(zone.id)) return [];
    return { zone, at: entry[1], isHarmful: influence.isHarmful };
  });
}

function reactionsAlong(board: Board, walker: Combatant, steps: Steps): ReactionOnTheWay[] {
  return watchesOn(board, walker).flatMap((watch) => {
    const step = steps.find((one) => isSetOff(board, watch, one));
    if (!step) return [];
    const at = step[watch.trigger.when === 'enemy-leaves-reach' ? 0 : 1];
    return { bearerId: watch.bearer.id, at, rule: describeTrigger(board.content, watch.trigger) };
  });
}
