import { rollDice } from '../attacks/dice-test';
import { singleWounds, takeWounds } from '../attacks/take-wounds';
import type { Unit } from '../battle/state';
import { testAfterWounds } from '../morale/morale';
import { notesOf } from '../rules/rule-notes';
import type { Phase } from '../rules/vocabulary';
import { contains } from '../table/geometry';
import type { Point, Table } from '../table/table';
import type { Battle, Play } from '../types';
import { fighterOf, maxWoundsOf, traitsOf } from '../units/fighter';
import { spendGifts } from '../units/gifts';
import { phaseOf } from './mobility';
import type { Route } from './route';

/** Moves the unit, out of its transport if it is in one, and makes it pay for any dangerous terrain on the way. */
export function travel(
  play: Play,
  unit: Unit,
  { mobility, from, path, distance, isDangerous, eased }: Route,
): void {
  const { id: unitId, transportId } = unit;
  const { mode } = mobility;
  if (transportId !== null) {
    play.emit({ type: 'UnitDisembarked', data: { unitId, transportId, position: from } });
  }
  const effects = [...mobility.modifiers, ...eased];
  play.emit({
    type: 'UnitMoved',
    data: { unitId, mode, from, path, distance: Math.round(distance * 10) / 10, rules: notesOf(...effects) },
  });
  spendGifts(play, unit, () => effects.filter(({ affects }) => affects === 'self'));
  if (isDangerous) testDanger(play, unit, 'dangerous terrain', phaseOf(mode));
}

export function isInDanger({ terrain }: Table, point: Point): boolean {
  return terrain.some((piece) => piece.dangerous && contains(piece, point));
}

export function dangerDiceOf({ content }: Battle, unit: Unit): number {
  return content.rulebook.core.dangerousDice === 'wounds-left'
    ? unit.woundsLeft
    : maxWoundsOf(unit.models.filter(({ woundsLeft }) => woundsLeft > 0));
}

/** Each living model rolls dice for its wounds, and every 1 wounds the unit. */
export function testDanger(play: Play, unit: Unit, source: string, phase: Phase = 'movement'): void {
  const { state, content } = play;
  const rolls = rollDice(play.dice, dangerDiceOf(play, unit));
  const wounds = rolls.filter((face) => face === 1).length;
  play.emit({ type: 'TerrainTested', data: { unitId: unit.id, rolls, wounds } });
  const { sheet } = fighterOf(state, content, unit);
  const { taken } = takeWounds(play, unit, sheet, {
    wounds: singleWounds(wounds),
    cause: 'terrain',
    source,
    phase,
  });
  if (wounds > 0) {
    spendGifts(play, unit, () =>
      traitsOf(play, unit)
        .in(phase)
        .filter(({ kind }) => kind === 'ignore-wounds'),
    );
  }
  testAfterWounds(play, unit, taken, 'terrain');
}
