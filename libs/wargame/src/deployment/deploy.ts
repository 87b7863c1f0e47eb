import { Refusal } from '@skald/engine/rules';
import type { CommandOf } from '../battle/commands';
import { orderedUnit } from '../battle/eligible-units';
import { awaitsTurn, teamIndexOf } from '../battle/state';
import type { Unit, WargameState } from '../battle/state';
import { passTurnAfterPlacing } from '../battle/turns';
import { refuse } from '../refusals';
import { notesOf } from '../rules/rule-notes';
import { contains, snap } from '../table/geometry';
import type { Play } from '../types';
import { placementObstacle, placementOf } from './placement';
import { zoneOf } from './zones';

export function deploy(play: Play, { unitId, position: written }: CommandOf<'deploy'>): Refusal | undefined {
  const { state } = play;
  const unit = unitToPlace(state, unitId);
  if (unit instanceof Refusal) return unit;
  const placement = placementOf(play, unit);
  const position = snap(written);
  const obstacle = placementObstacle(state, placement, position);
  if (obstacle) return obstacle();

  const isForward = !contains(zoneOf(state.table, teamIndexOf(state, unit)), position);
  const rules =
    state.phase === 'arrival' ? notesOf(placement.reserve) : notesOf(...(isForward ? placement.forward : []));
  play.emit({ type: 'UnitDeployed', data: { unitId, position, rules } });
  passTurnAfterPlacing(play, unit);
  return undefined;
}

export function reserve(play: Play, { unitId }: CommandOf<'reserve'>): Refusal | undefined {
  const unit = unitToPlace(play.state, unitId);
  if (unit instanceof Refusal) return unit;
  const { reserve: rule, early } = placementOf(play, unit);
  if (!rule) return refuse('cannot-reserve', `no rule lets ${unitId} wait in reserve`);
  play.emit({
    type: 'UnitReserved',
    data: { unitId, rules: notesOf(rule, early), ...(early && { arrivesFrom: 1 }) },
  });
  passTurnAfterPlacing(play, unit);
  return undefined;
}

export function unitToPlace(state: WargameState, unitId: string): Unit | Refusal {
  const unit = orderedUnit(state, unitId);
  if (unit instanceof Refusal) return unit;
  if (state.phase === 'activation') {
    return refuse('wrong-phase', 'units are placed before the first round, and at the start of later ones');
  }
  if (awaitsTurn(state, unit, state.phase)) return unit;
  return refuse('already-placed', `${unitId} is not waiting to be placed (${unit.status})`);
}
