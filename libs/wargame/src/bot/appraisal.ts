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

export interface Prospect {
  readonly target: DeployedUnit;
  /** Expected wounds. */
  readonly worth: number;
}

/** The best of the shots that the unit would have from a point. */
export function bestShot(
  battle: Battle,
  unit: Unit,
  from: Point,
  enemies: readonly DeployedUnit[],
): Prospect | undefined {
  const { state, content } = battle;
  let reach = 0;
  for (const { weapon } of fighterOf(state, content, unit).sheet.armaments) {
    reach = Math.max(reach, weapon.range ?? 0);
  }
  let best: Prospect | undefined;
  for (const target of enemies) {
    if (
      distanceBetween(from, target.position) > reach ||
      !hasLineOfSight(state.table, from, target.position)
    ) {
      continue;
    }
    const worth = expectedWounds(battle, unit, target, shootingSituation(state.table, from, target, 'hit'));
    if (worth > (best?.worth ?? 0)) best = { target, worth };
  }
  return best;
}

/** The wounds that a charge should deal, less a share of those that the survivors should deal back. */
export function chargeWorth(battle: Battle, attacker: Unit, target: Unit): number {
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
  return dealt - (answer * (1 - dealt / target.woundsLeft)) / 2;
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
