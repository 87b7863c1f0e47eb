import type { DeployedUnit, Unit } from '../battle/state';
import { refuse } from '../refusals';
import type { Obstacle } from '../refusals';
import type { Effect } from '../rules/traits';
import type { Move } from '../rules/vocabulary';
import { towards } from '../table/geometry';
import type { Battle } from '../types';
import { traitsOf } from '../units/fighter';
import { mobilityOf, reachOf } from './mobility';
import { isRoute, traceRoute } from './route';
import type { Route } from './route';

// Which actions a unit may take, wherever it would go with them.

/** An advance that a rule makes a unit take before it does anything else. */
export interface Duty {
  readonly rule: Effect;
  /** Some that fulfil it: towards enemies, and all round the compass. */
  readonly routes: readonly Route[];
}

const BEARINGS = [-2, -1, 0, 1, 2]
  .flatMap((x) => [-2, -1, 0, 1, 2].map((y) => ({ x, y })))
  .filter(({ x, y }) => Math.max(Math.abs(x), Math.abs(y)) === 2);
/** More than snapping to the grid can take from a leg, or add to it. */
const MARGIN = 0.1;
const MOST_AIMS = 12;

/** The unit's, if it has yet to move. One that no route can be found for lapses, so that a small table cannot hold up a game. */
export function dutyOf(battle: Battle, unit: DeployedUnit): Duty | undefined {
  const { state } = battle;
  const rule = state.activation?.moved ? undefined : traitsOf(battle, unit).best('movement', 'compulsory');
  if (!rule) return undefined;
  const from = unit.position;
  const mobility = mobilityOf(battle, unit, 'advance');
  const enemies = state.units.flatMap(({ teamId, position }) =>
    teamId !== unit.teamId && position ? [position] : [],
  );
  const aims = [
    ...enemies.slice(0, MOST_AIMS),
    ...BEARINGS.map(({ x, y }) => ({ x: from.x + x, y: from.y + y })),
  ];
  const routes = aims
    .flatMap((aim) =>
      [rule.value + MARGIN, mobility.allowance - MARGIN].map((length) => towards(from, aim, length)),
    )
    .map((to) => traceRoute(state, { unit, from, mobility }, [to]))
    .filter(isRoute)
    .filter(({ distance }) => distance >= rule.value);
  return routes.length > 0 && mayGoWith(battle, 'advance') ? { rule, routes } : undefined;
}

/** What keeps a unit from ending its activation, or from shooting, before it has moved. */
export function dutyObstacle(battle: Battle, unit: DeployedUnit): Obstacle | undefined {
  const rule = dutyOf(battle, unit)?.rule;
  return (
    rule &&
    (() =>
      refuse(
        'must-move',
        `${rule.rule} makes ${unit.id} advance first, straight and for ${rule.value}" or more`,
      ))
  );
}

export function moveObstacle(battle: Battle, unit: DeployedUnit, mode: Move | 'hold'): Obstacle | undefined {
  const rule = mode === 'hold' ? undefined : reachOf(traitsOf(battle, unit), mode).forbiddenBy;
  if (rule) return () => refuse('action-forbidden', `${rule.rule} does not let ${unit.id} ${mode}`);
  if (!mayGoWith(battle, mode)) {
    const moves = battle.state.activation?.moves?.join(' or ');
    return () =>
      refuse('action-forbidden', `after the power that it has used, ${unit.id} may only ${moves ?? ''}`);
  }
  return mode === 'advance' ? undefined : dutyObstacle(battle, unit);
}

/** Whether the unit has rushed, or has used a power that goes only with a rush. */
export function isRushing({ state: { activation } }: Battle): boolean {
  return activation?.mode ? activation.mode === 'rush' : activation?.moves?.includes('advance') === false;
}

export function shootsAfterRush(battle: Battle, unit: Unit): Effect | undefined {
  return traitsOf(battle, unit).best('movement', 'shoot-after');
}

function mayGoWith({ state: { activation } }: Battle, mode: Move | 'hold'): boolean {
  return activation?.moves?.some((move) => move === mode) ?? true;
}
