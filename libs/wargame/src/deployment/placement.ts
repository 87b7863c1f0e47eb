import { enemiesOf, teamIndexOf } from '../battle/state';
import type { Unit, WargameState } from '../battle/state';
import { obstacleAt } from '../movement/route';
import { refuse } from '../refusals';
import type { Obstacle } from '../refusals';
import { totalOf } from '../rules/traits';
import type { Effect, Traits } from '../rules/traits';
import { contains, distanceBetween, snap } from '../table/geometry';
import type { Rectangle } from '../table/geometry';
import { showPoint } from '../table/table';
import type { Point } from '../table/table';
import type { Battle } from '../types';
import { traitsOf } from '../units/fighter';
import { zoneOf } from './zones';

/** Where a unit may be placed now. */
export interface Placement {
  readonly unit: Unit;
  readonly area: Rectangle;
  /** It must stand further than this from every enemy. */
  readonly clearance: number;
  /** The enemies that it must stand further from than that, by their ids. */
  readonly keptAway: ReadonlyMap<string, number>;
  readonly forward: readonly Effect[];
  /** A rule that would let it deploy further out, if it waited for the others. */
  readonly later: Effect | undefined;
  readonly reserve: Effect | undefined;
  readonly early: Effect | undefined;
}

export function placementOf(battle: Battle, unit: Unit): Placement {
  const { state } = battle;
  const traits = traitsOf(battle, unit);
  const reserve = traits.best('deployment', 'reserve');
  const early = traits.best('deployment', 'arrive-early');
  if (state.phase !== 'arrival') {
    const last = traits.best('deployment', 'deploy-last');
    const later = last && !onlyLastDeployersWait(battle) ? last : undefined;
    const forward = forwardRules(traits, !later);
    const area = zoneOf(state.table, teamIndexOf(state, unit), totalOf(forward));
    return { unit, area, clearance: 0, keptAway: new Map(), forward, later, reserve, early };
  }
  const clearance = reserve?.value ?? 0;
  const keptAway = enemiesOf(state, unit)
    .map((enemy) => [enemy.id, traitsOf(battle, enemy).best('deployment', 'keep-away')?.value ?? 0] as const)
    .filter(([, inches]) => inches > clearance);
  const { width, height } = state.table;
  return {
    unit,
    area: { x: 0, y: 0, width, height },
    clearance,
    keptAway: new Map(keptAway),
    forward: [],
    later: undefined,
    reserve,
    early,
  };
}

/** The rules that let a unit deploy beyond its zone. */
export function forwardRules(traits: Traits, isLast: boolean): Effect[] {
  return [
    traits.best('deployment', 'deploy-forward'),
    isLast ? traits.best('deployment', 'deploy-last') : undefined,
  ].filter((effect) => effect !== undefined);
}

export function deploysLast(battle: Battle, unit: Unit): boolean {
  return traitsOf(battle, unit).best('deployment', 'deploy-last') !== undefined;
}

export function onlyLastDeployersWait(battle: Battle): boolean {
  return battle.state.units.every((unit) => unit.status !== 'undeployed' || deploysLast(battle, unit));
}

export function placementObstacle(
  state: WargameState,
  { unit, area, clearance, keptAway, later }: Placement,
  point: Point,
): Obstacle | undefined {
  const obstacle = obstacleAt(state, unit, point);
  if (obstacle) return obstacle;
  if (!contains(area, point)) {
    const far = snap({ x: area.x + area.width, y: area.y + area.height });
    const hint = later ? `; ${later.rule} counts once all units without such a rule are placed` : '';
    return () =>
      refuse(
        'outside-zone',
        `${unit.id} deploys between ${showPoint(area)} and ${showPoint(far)}, not at ${showPoint(point)}${hint}`,
      );
  }
  if (clearance === 0) return undefined;
  const roomFor = (id: string): number => keptAway.get(id) ?? clearance;
  const enemy = state.units.find(
    ({ id, teamId, position }) =>
      position !== null && teamId !== unit.teamId && distanceBetween(position, point) <= roomFor(id),
  );
  return (
    enemy && (() => refuse('too-close', `${showPoint(point)} is within ${roomFor(enemy.id)}" of ${enemy.id}`))
  );
}
