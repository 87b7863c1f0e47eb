import { Refusal } from '@skald/engine/rules';
import { continueActivation, endActivation, recover } from '../battle/activation';
import type { CommandOf } from '../battle/commands';
import { beginActivation, embarked, unmovedUnit } from '../battle/orders';
import { atStandpoint, findUnit, isDeployed } from '../battle/state';
import type { Unit } from '../battle/state';
import { powersOf } from '../powers/powers';
import { refuse } from '../refusals';
import { tokenCasting } from '../spells/casters';
import type { Battle, Play } from '../types';
import { dutyOf, moveObstacle, shootsAfterRush } from './allowed-moves';
import { attackInPassing, enemyPassedBy } from './in-passing';
import { mobilityOf } from './mobility';
import { isRoute, legsOf, traceRoute } from './route';
import { travel } from './travel';

export function move(
  play: Play,
  { unitId, mode, path: written = [], passingId }: CommandOf<'move'>,
): Refusal | undefined {
  const { state } = play;
  const named = findUnit(state, unitId);
  const placed = named && atStandpoint(state, named);
  const duty = placed && mode === 'advance' ? dutyOf(play, placed)?.rule : undefined;
  const mover = unmovedUnit(state, unitId, duty !== undefined);
  if (mover instanceof Refusal) return mover;
  const { unit, standing } = mover;
  const from = standing.position;
  const path = legsOf(from, written);
  const obstacle = moveObstacle(play, standing, mode);
  if (obstacle) return obstacle();

  if (mode === 'hold') {
    if (!isDeployed(unit)) return embarked(unit);
    if (path.length > 0) {
      return refuse('invalid-path', 'a unit that holds does not move; advance, or leave out the path');
    }
    beginActivation(play, unit);
    play.emit({ type: 'UnitMoved', data: { unitId, mode, from, path, distance: 0, rules: [] } });
    return undefined;
  }
  if (path.length === 0) {
    return refuse('invalid-path', `to ${mode}, give a path that leads somewhere; to stay, hold`);
  }
  const route = traceRoute(state, { unit, from, mobility: mobilityOf(play, unit, mode) }, path);
  if (!isRoute(route)) return route();
  if (duty && (path.length > 1 || route.distance < duty.value)) {
    return refuse(
      'invalid-path',
      `${duty.rule} makes ${unitId} advance in one straight line of ${duty.value}" or more`,
    );
  }
  const passed = enemyPassedBy(play, unit, route, passingId);
  if (passed instanceof Refusal) return passed;

  const wasShaken = unit.shaken;
  beginActivation(play, unit);
  travel(play, unit, route);
  attackInPassing(play, unit, passed);
  if (wasShaken) recover(play, unit);
  else if (mode === 'rush' && !goesOnAfterRush(play, unit)) endActivation(play, unit);
  else continueActivation(play, unit);
  return undefined;
}

function goesOnAfterRush(battle: Battle, unit: Unit): boolean {
  return (
    shootsAfterRush(battle, unit) !== undefined ||
    (unit.tokens > 0 && tokenCasting(battle, unit) !== undefined) ||
    powersOf(battle, unit).length > 0
  );
}
