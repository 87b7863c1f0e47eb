import { planAttack } from '../attacks/attack';
import type { Arming } from '../attacks/attack';
import { planInfliction } from '../attacks/infliction';
import type { Infliction } from '../attacks/infliction';
import { situationOf } from '../attacks/situation';
import { rangeOf, usableWeapons } from '../attacks/weapon-choice';
import type { DeployedUnit, Unit } from '../battle/state';
import { UNIT_SPACING } from '../movement/route';
import { estimateWounds } from '../odds/estimate';
import { aimingOf, weaponsBearing } from '../shooting/shoot';
import type { Aiming } from '../shooting/shoot';
import { distanceBetween } from '../table/geometry';
import { hasLineOfSight } from '../table/sight';
import type { Point } from '../table/table';
import type { Battle } from '../types';
import { fighterOf, woundsLeftOf } from '../units/fighter';
import { priorityOf } from './goals';
import { harmOf, strengthAfter } from './worth';

export interface Prospect {
  readonly target: DeployedUnit;
  readonly worth: number;
}

/** The wounds that each side of a charge should deal. */
export interface Exchange {
  readonly dealt: number;
  readonly answer: number;
}

/** The range of the unit's longest weapon. */
export function longestRangeOf({ state, content }: Battle, unit: Unit): number {
  let range = 0;
  for (const armament of fighterOf(state, content, unit).sheet.armaments) {
    range = Math.max(range, rangeOf(armament));
  }
  return range;
}

/** The best of the shots that the unit would have from a point. */
export function bestShot(
  battle: Battle,
  unit: Unit,
  from: Point,
  enemies: readonly DeployedUnit[],
): Prospect | undefined {
  const range = longestRangeOf(battle, unit);
  let best: Prospect | undefined;
  for (const target of enemies) {
    if (distanceBetween(from, target.position) > range) continue;
    const aiming = aimingOf(battle, unit, from, target, 'hit');
    const worth =
      harmOf(target, expectedWounds(aiming, weaponsBearing(aiming))) * priorityOf(battle.state, target);
    if (worth > (best?.worth ?? 0)) best = { target, worth };
  }
  return best;
}

export function canSee({ state }: Battle, from: Point, to: Point): boolean {
  return hasLineOfSight(state.table, from, to);
}

export function shotWounds(battle: Battle, unit: Unit, from: Point, target: DeployedUnit): number {
  return expectedWounds(aimingOf(battle, unit, from, target, 'hit'));
}

/** `runUp` is how far apart the two are before the charge. */
export function exchangeOf(
  { state, content }: Battle,
  attacker: Unit,
  target: Unit,
  runUp = UNIT_SPACING,
): Exchange {
  const [charger, defender] = [
    fighterOf(state, content, attacker, target),
    fighterOf(state, content, target),
  ];
  const from = content.rulebook.core.distanceBeforeCharge ? runUp : UNIT_SPACING;
  const dealt = expectedWounds({
    fighter: charger,
    target: defender,
    situation: situationOf(charger, defender, {
      phase: 'melee',
      distance: from,
      charging: true,
      choice: 'hit',
    }),
  });
  const answer = expectedWounds({
    fighter: defender,
    target: charger,
    situation: situationOf(defender, charger, { phase: 'melee', distance: UNIT_SPACING, choice: 'hit' }),
  });
  return { dealt, answer: answer * strengthAfter(target, dealt) };
}

/** The wounds that hits without a roll should deal, which are six times those of as many attacks that need a 6. */
export function inflictedWounds({ state, content }: Battle, infliction: Infliction, target: Unit): number {
  return Math.min(
    target.woundsLeft,
    6 * estimateWounds(planInfliction(fighterOf(state, content, target), infliction)),
  );
}

function expectedWounds(
  aiming: Omit<Aiming, 'isSeen'>,
  armings: readonly Arming[] = usableWeapons(aiming),
): number {
  const { target, situation } = aiming;
  if (armings.length === 0) return 0;
  return Math.min(
    woundsLeftOf(target.models),
    estimateWounds(planAttack(target.sheet.rulebook, armings, target, situation)),
  );
}
