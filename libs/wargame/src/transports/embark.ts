import { Refusal } from '@skald/engine/rules';
import { beginActivation, endActivation } from '../battle/activation';
import type { CommandOf } from '../battle/commands';
import { embarked, knownUnit, targetUnit, unmovedUnit } from '../battle/eligible-units';
import { isDeployed } from '../battle/state';
import type { DeployedUnit } from '../battle/state';
import { passTurnAfterPlacing } from '../battle/turns';
import { unitToPlace } from '../deployment/deploy';
import { chargeRoute } from '../melee/charge-route';
import { moveObstacle } from '../movement/allowed-moves';
import { mobilityOf } from '../movement/mobility';
import { isRoute, legsOf } from '../movement/route';
import type { Route } from '../movement/route';
import { travel } from '../movement/travel';
import { refuse } from '../refusals';
import type { Obstacle } from '../refusals';
import type { Point } from '../table/table';
import type { Battle, Play } from '../types';
import { boardingObstacle } from './places';

export function embark(play: Play, command: CommandOf<'embark'>): Refusal | undefined {
  return play.state.phase === 'deployment' ? startAboard(play, command) : board(play, command);
}

/** A rush into contact with the transport. */
export function boardingRoute(
  battle: Battle,
  unit: DeployedUnit,
  transport: DeployedUnit,
  path?: Point[],
): Route | Obstacle {
  const legs = path?.length ? legsOf(unit.position, path) : undefined;
  return (
    boardingObstacle(battle, unit, transport) ??
    moveObstacle(battle, unit, 'rush') ??
    chargeRoute(battle.state, unit, transport, mobilityOf(battle, unit, 'rush'), legs)
  );
}

function startAboard(play: Play, { unitId, transportId, path }: CommandOf<'embark'>): Refusal | undefined {
  const unit = unitToPlace(play.state, unitId);
  if (unit instanceof Refusal) return unit;
  const transport = knownUnit(play.state, transportId);
  if (transport instanceof Refusal) return transport;
  if (path) {
    return refuse('invalid-path', 'a unit that deploys in a transport does not move; leave out the path');
  }
  const obstacle = boardingObstacle(play, unit, transport);
  if (obstacle) return obstacle();
  play.emit({ type: 'UnitEmbarked', data: { unitId, transportId } });
  passTurnAfterPlacing(play, unit);
  return undefined;
}

function board(play: Play, { unitId, transportId, path }: CommandOf<'embark'>): Refusal | undefined {
  const mover = unmovedUnit(play.state, unitId);
  if (mover instanceof Refusal) return mover;
  const { unit } = mover;
  if (!isDeployed(unit)) return embarked(unit);
  const transport = targetUnit(play.state, unit, transportId, 'friend');
  if (transport instanceof Refusal) return transport;
  const route = boardingRoute(play, unit, transport, path);
  if (!isRoute(route)) return route();

  beginActivation(play, unit);
  travel(play, unit, route);
  // Dangerous terrain can stop it at the door.
  if (unit.modelsLeft > 0 && !unit.shaken) play.emit({ type: 'UnitEmbarked', data: { unitId, transportId } });
  endActivation(play, unit);
  return undefined;
}
