import { Refusal } from '@skald/engine/rules';
import { rollDice } from '../attacks/dice-test';
import { singleWounds, takeWounds } from '../attacks/take-wounds';
import type { CommandOf } from '../battle/commands';
import { beginActivation, unmovedUnit } from '../battle/orders';
import type { Unit } from '../battle/state';
import { continueActivation, endActivation } from '../battle/turns';
import { testAfterWounds } from '../morale/morale';
import { refuse } from '../refusals';
import { notesOf } from '../rules/rule-notes';
import { distanceBetween, snap } from '../table/geometry';
import type { Point } from '../table/table';
import type { Play } from '../types';
import { fighterOf } from '../units/fighter';
import { mobilityOf } from './mobility';
import { isRoute, traceRoute } from './route';
import type { Route } from './route';

export function move(
  play: Play,
  { unitId, mode, path: written = [] }: CommandOf<'move'>,
): Refusal | undefined {
  const unit = unmovedUnit(play.state, unitId);
  if (unit instanceof Refusal) return unit;
  const from = unit.position;
  const path = legsOf(from, written);

  if (mode === 'hold') {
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
  const route = traceRoute(play.state, { unit, from, mobility: mobilityOf(play, unit, mode) }, path);
  if (!isRoute(route)) return route();

  beginActivation(play, unit);
  travel(play, unit, route);
  if (mode === 'rush') endActivation(play, unit);
  else continueActivation(play, unit);
  return undefined;
}

/** A path may begin with the point that the unit stands on; such legs of no length are dropped. */
export function legsOf(from: Point, path: readonly Point[]): Point[] {
  return path.filter((point, leg) => distanceBetween(path[leg - 1] ?? from, point) > 0).map(snap);
}

/** Moves the unit, and makes it pay for any dangerous terrain on the way. */
export function travel(
  play: Play,
  unit: Unit,
  { mobility, from, path, distance, isDangerous, eased }: Route,
): void {
  const unitId = unit.id;
  const { mode } = mobility;
  const rules = notesOf(...mobility.modifiers, ...eased);
  play.emit({
    type: 'UnitMoved',
    data: { unitId, mode, from, path, distance: Math.round(distance * 10) / 10, rules },
  });
  if (!isDangerous) return;

  const rolls = rollDice(play.dice, unit.woundsLeft);
  const wounds = rolls.filter((face) => face === 1).length;
  play.emit({ type: 'TerrainTested', data: { unitId, rolls, wounds } });
  const { taken } = takeWounds(play, unit, fighterOf(play.state, play.content, unit).sheet, {
    wounds: singleWounds(wounds),
    cause: 'terrain',
    source: 'dangerous terrain',
    phase: mode === 'charge' ? 'charge' : 'movement',
  });
  testAfterWounds(play, unit, taken);
}
