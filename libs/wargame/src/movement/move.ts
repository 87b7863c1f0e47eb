import { Refusal } from '@skald/engine/rules';
import { beginActivation, continueActivation, endActivation, recover } from '../battle/activation';
import type { CommandOf } from '../battle/commands';
import { embarked, unmovedUnit } from '../battle/eligible-units';
import { atStandpoint, findUnit, isDeployed } from '../battle/state';
import type { DeployedUnit, Unit } from '../battle/state';
import { powersOf } from '../powers/powers';
import { refuse } from '../refusals';
import type { Obstacle } from '../refusals';
import type { Effect } from '../rules/traits';
import { tokenCasting } from '../spells/casters';
import type { Point } from '../table/table';
import type { Battle, Play } from '../types';
import { moveObstacle, shootsAfterRush } from './allowed-moves';
import { dutyOf } from './duty';
import { attackInPassing, enemyPassedBy } from './in-passing';
import { mobilityOf } from './mobility';
import { isRoute, legsOf, traceRoute } from './route';
import type { Ground, Journey, Route } from './route';
import { travel } from './travel';

/** A unit that may make a kind of move, wherever it would go with it. */
export interface Mover {
  readonly unit: Unit;
  readonly from: Point;
  /** A rule that makes it go straight, and no less than its value. */
  readonly duty: Effect | undefined;
}

export function move(play: Play, command: CommandOf<'move'>): Refusal | undefined {
  const { unitId, mode } = command;
  const mover = judgeMover(play, command);
  if (mover instanceof Refusal) return mover;
  const { unit, from } = mover;
  if (mode === 'hold') {
    const path = legsOf(from, command.path ?? []);
    if (!isDeployed(unit)) return embarked(unit);
    if (path.length > 0) {
      return refuse('invalid-path', 'a unit that holds does not move; advance, or leave out the path');
    }
    beginActivation(play, unit);
    play.emit({ type: 'UnitMoved', data: { unitId, mode, from, path, distance: 0, rules: [] } });
    return undefined;
  }
  const march = judgeMarch(play, mover, { ...command, mode });
  if (march instanceof Refusal) return march;
  const { route, passed } = march;

  const wasShaken = unit.shaken;
  beginActivation(play, unit);
  travel(play, unit, route);
  attackInPassing(play, unit, passed);
  if (wasShaken) recover(play, unit);
  else if (mode === 'rush' && !goesOnAfterRush(play, unit)) endActivation(play, unit);
  else continueActivation(play, unit);
  return undefined;
}

export function judgeMover(battle: Battle, { unitId, mode }: CommandOf<'move'>): Mover | Refusal {
  const { state } = battle;
  const named = findUnit(state, unitId);
  const placed = named && atStandpoint(state, named);
  const duty = placed && mode === 'advance' ? dutyOf(battle, placed) : undefined;
  const actor = unmovedUnit(state, unitId, duty !== undefined);
  if (actor instanceof Refusal) return actor;
  const { unit, standing } = actor;
  return moveObstacle(battle, standing, mode)?.() ?? { unit, from: standing.position, duty };
}

/** The route of an advance or a rush, and any enemy that the unit attacks on the way. */
export function judgeMarch(
  battle: Battle,
  mover: Mover,
  { mode, path = [], passingId }: CommandOf<'move'> & { readonly mode: 'advance' | 'rush' },
): { route: Route; passed: DeployedUnit | undefined } | Refusal {
  const { unit, from } = mover;
  const route = traceMove(
    battle.state,
    { ...mover, mobility: mobilityOf(battle, unit, mode) },
    legsOf(from, path),
  );
  if (!isRoute(route)) return route();
  const passed = enemyPassedBy(battle, unit, route, passingId);
  return passed instanceof Refusal ? passed : { route, passed };
}

/** An advance or a rush along `path`, which has no legs of no length. */
export function traceMove(ground: Ground, journey: Mover & Journey, path: Point[]): Route | Obstacle {
  const { unit, duty, mobility } = journey;
  if (path.length === 0) {
    return () =>
      refuse('invalid-path', `to ${mobility.mode}, give a path that leads somewhere; to stay, hold`);
  }
  const route = traceRoute(ground, journey, path);
  if (!isRoute(route) || !duty || (path.length === 1 && route.distance >= duty.value)) return route;
  return () =>
    refuse(
      'invalid-path',
      `${duty.rule} makes ${unit.id} advance in one straight line of ${duty.value}" or more`,
    );
}

function goesOnAfterRush(battle: Battle, unit: Unit): boolean {
  return (
    shootsAfterRush(battle, unit) !== undefined ||
    (unit.tokens > 0 && tokenCasting(battle, unit) !== undefined) ||
    powersOf(battle, unit).length > 0
  );
}
