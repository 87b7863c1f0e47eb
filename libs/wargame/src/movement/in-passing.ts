import type { Refusal } from '@skald/engine/rules';
import { declareAttack } from '../attacks/declare';
import { resolveAttack } from '../attacks/resolve-attack';
import { situationOf } from '../attacks/situation';
import { passingWeapons } from '../attacks/weapon-choice';
import { enemiesOf, isDeployed } from '../battle/state';
import type { DeployedUnit, Unit } from '../battle/state';
import { testAfterWounds } from '../morale/morale';
import { refuse } from '../refusals';
import { nearestFirst, passesNear } from '../table/geometry';
import { standsInCover } from '../table/sight';
import type { Attack } from '../attacks/attack';
import type { Battle, Play } from '../types';
import { fighterOf } from '../units/fighter';
import { UNIT_SPACING } from './route';
import type { Route } from './route';

/** The enemy that a unit would attack on this route, if it has the rules to: the one named, or the nearest that it moves through. */
export function enemyPassedBy(
  { state, content }: Battle,
  unit: Unit,
  { from, path }: Route,
  namedId?: string,
  charged?: Unit,
): DeployedUnit | undefined | Refusal {
  const isArmed = !unit.shaken && passingWeapons(fighterOf(state, content, unit)).length > 0;
  const passed = (isArmed ? enemiesOf(state, unit) : []).filter(
    (enemy) =>
      enemy !== charged &&
      path.some((end, leg) => passesNear(path[leg - 1] ?? from, end, enemy.position, UNIT_SPACING)),
  );
  if (namedId === undefined) return nearestFirst(from, passed)[0];
  const cause = isArmed
    ? `does not move through an enemy "${namedId}"`
    : 'has nothing that attacks in passing';
  return (
    passed.find(({ id }) => id === namedId) ?? refuse('invalid-target', `passingId: ${unit.id} ${cause}`)
  );
}

/** As a shot from next to the target. */
export function passingAttack({ state, content }: Battle, attacker: Unit, target: DeployedUnit): Attack {
  const [fighter, defender] = [
    fighterOf(state, content, attacker, target),
    fighterOf(state, content, target),
  ];
  const cover = standsInCover(state.table, target.position) ? 'in' : undefined;
  const situation = situationOf(fighter, defender, { phase: 'shooting', distance: UNIT_SPACING, cover });
  return declareAttack(content.rulebook, passingWeapons(fighter), defender, situation);
}

export function attackInPassing(play: Play, attacker: Unit, target: DeployedUnit | undefined): void {
  if (!target || attacker.shaken || !isDeployed(attacker)) return;
  const { taken } = resolveAttack(
    play,
    { attacker, target },
    passingAttack(play, attacker, target),
    'in-passing',
  );
  testAfterWounds(play, target, taken, 'shooting');
}
