import { Refusal } from '@skald/engine/rules';
import type { CommandOf } from '../battle/commands';
import { orderedUnit } from '../battle/orders';
import { awaitsTurn, teamIndexOf } from '../battle/state';
import type { Unit, WargameState } from '../battle/state';
import { passTurn } from '../battle/turns';
import { obstacleAt } from '../movement/route';
import type { Obstacle } from '../movement/route';
import { refuse } from '../refusals';
import { notesOf } from '../rules/rule-notes';
import type { Effect } from '../rules/traits';
import { contains, distanceBetween, snap } from '../table/geometry';
import type { Rectangle } from '../table/geometry';
import { showPoint } from '../table/table';
import type { Point } from '../table/table';
import type { Battle, Play } from '../types';
import { fighterOf, unitTraits } from '../units/fighter';
import { zoneOf } from './zones';

/** Where a unit may be placed now. */
export interface Placement {
  readonly unit: Unit;
  readonly area: Rectangle;
  /** It must stand further than this from every enemy. */
  readonly clearance: number;
  readonly forward: Effect | undefined;
  readonly reserve: Effect | undefined;
}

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
    state.phase === 'arrival'
      ? notesOf(placement.reserve)
      : notesOf(isForward ? placement.forward : undefined);
  play.emit({ type: 'UnitDeployed', data: { unitId, position, rules } });
  passTurn(play, unit.teamId);
  return undefined;
}

export function reserve(play: Play, { unitId }: CommandOf<'reserve'>): Refusal | undefined {
  const unit = unitToPlace(play.state, unitId);
  if (unit instanceof Refusal) return unit;
  const { reserve: rule } = placementOf(play, unit);
  if (!rule) return refuse('cannot-reserve', `no rule lets ${unitId} wait in reserve`);
  play.emit({ type: 'UnitReserved', data: { unitId, rules: notesOf(rule) } });
  passTurn(play, unit.teamId);
  return undefined;
}

export function placementOf({ state, content }: Battle, unit: Unit): Placement {
  const traits = unitTraits(fighterOf(state, content, unit));
  const forward = traits.best('deployment', 'deploy-forward');
  const rule = traits.best('deployment', 'reserve');
  const { width, height } = state.table;
  return state.phase === 'arrival'
    ? { unit, area: { x: 0, y: 0, width, height }, clearance: rule?.value ?? 0, forward, reserve: rule }
    : {
        unit,
        area: zoneOf(state.table, teamIndexOf(state, unit), forward?.value),
        clearance: 0,
        forward,
        reserve: rule,
      };
}

export function placementObstacle(
  state: WargameState,
  { unit, area, clearance }: Placement,
  point: Point,
): Obstacle | undefined {
  const obstacle = obstacleAt(state, unit, point);
  if (obstacle) return obstacle;
  if (!contains(area, point)) {
    const far = snap({ x: area.x + area.width, y: area.y + area.height });
    return () =>
      refuse(
        'outside-zone',
        `${unit.id} deploys between ${showPoint(area)} and ${showPoint(far)}, not at ${showPoint(point)}`,
      );
  }
  if (clearance === 0) return undefined;
  const enemy = state.units.find(
    ({ teamId, position }) =>
      position !== null && distanceBetween(position, point) <= clearance && teamId !== unit.teamId,
  );
  return enemy && (() => refuse('too-close', `${showPoint(point)} is within ${clearance}" of ${enemy.id}`));
}

function unitToPlace(state: WargameState, unitId: string): Unit | Refusal {
  const unit = orderedUnit(state, unitId);
  if (unit instanceof Refusal) return unit;
  if (state.phase === 'activation') {
    return refuse('wrong-phase', 'units are placed before the first round, and at the start of later ones');
  }
  if (awaitsTurn(unit, state.phase)) return unit;
  return refuse('already-placed', `${unitId} is not waiting to be placed (${unit.status})`);
}
