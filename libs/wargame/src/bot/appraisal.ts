import { planAttack } from '../attacks/attack';
import { inflictedSituation } from '../attacks/resolve-attack';
import type { Situation } from '../attacks/volley';
import { usableWeapons } from '../attacks/weapon-choice';
import type { DeployedUnit, Unit } from '../battle/state';
import { meleeSituation } from '../melee/melee';
import { estimateWounds } from '../odds/estimate';
import { shootingSituation } from '../shooting/shoot';
import type { Spell } from '../spells/spell';
import { spellAsWeapon } from '../spells/spellbook';
import { distanceBetween } from '../table/geometry';
import { hasLineOfSight } from '../table/sight';
import type { Point } from '../table/table';
import type { Battle } from '../types';
import { fighterOf } from '../units/fighter';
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
export function rangeOf({ state, content }: Battle, unit: Unit): number {
  let range = 0;
  for (const { weapon } of fighterOf(state, content, unit).sheet.armaments) {
    range = Math.max(range, weapon.range ?? 0);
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
  const range = rangeOf(battle, unit);
  let best: Prospect | undefined;
  for (const target of enemies) {
    if (distanceBetween(from, target.position) > range || !canSee(battle, from, target.position)) continue;
    const worth = harmOf(target, shotWounds(battle, unit, from, target)) * priorityOf(battle.state, target);
    if (worth > (best?.worth ?? 0)) best = { target, worth };
  }
  return best;
}

export function canSee({ state }: Battle, from: Point, to: Point): boolean {
  return hasLineOfSight(state.table, from, to);
}

export function shotWounds(battle: Battle, unit: Unit, from: Point, target: DeployedUnit): number {
  return expectedWounds(battle, unit, target, shootingSituation(battle.state.table, from, target, 'hit'));
}

export function exchangeOf(battle: Battle, attacker: Unit, target: Unit): Exchange {
  const dealt = expectedWounds(
    battle,
    attacker,
    target,
    meleeSituation({ attacker, target }, 1, true, 'hit'),
  );
  const answer = expectedWounds(
    battle,
    target,
    attacker,
    meleeSituation({ attacker: target, target: attacker }, 1, false, 'hit'),
  );
  return { dealt, answer: answer * strengthAfter(target, dealt) };
}

/** The wounds that a spell's hits should deal, which are six times those of as many attacks that need a 6. */
export function spellWorth({ state, content }: Battle, spell: Spell, hits: number, target: Unit): number {
  const armings = [{ armament: spellAsWeapon(spell, content.rulebook), copies: hits }];
  const attack = planAttack(
    content.rulebook,
    armings,
    fighterOf(state, content, target),
    inflictedSituation('spell', undefined, target),
  );
  return Math.min(target.woundsLeft, 6 * estimateWounds(attack));
}

function expectedWounds(
  { state, content }: Battle,
  attacker: Unit,
  target: Unit,
  situation: Situation,
): number {
  const armings = usableWeapons({
    fighter: fighterOf(state, content, attacker),
    spent: attacker.spentWeapons,
    situation,
  });
  if (armings.length === 0) return 0;
  const attack = planAttack(content.rulebook, armings, fighterOf(state, content, target), situation);
  return Math.min(target.woundsLeft, estimateWounds(attack));
}
