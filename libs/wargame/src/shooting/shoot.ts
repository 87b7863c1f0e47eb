import { Refusal } from '@skald/engine/rules';
import type { Attack } from '../attacks/attack';
import { declareAttack, namedModel } from '../attacks/declare';
import { resolveAttack } from '../attacks/resolve-attack';
import type { Sides } from '../attacks/resolve-attack';
import type { Situation } from '../attacks/volley';
import { chooseWeapons, explainUnarmed } from '../attacks/weapon-choice';
import type { CommandOf } from '../battle/commands';
import { beginActivation, readyUnit, targetUnit } from '../battle/orders';
import type { DeployedUnit } from '../battle/state';
import { endActivation } from '../battle/turns';
import { testAfterWounds } from '../morale/morale';
import { refuse } from '../refusals';
import type { Choice } from '../rules/vocabulary';
import { distanceBetween } from '../table/geometry';
import { hasLineOfSight, isInCover } from '../table/sight';
import type { Point, Table } from '../table/table';
import type { Battle, Play } from '../types';
import { fighterOf } from '../units/fighter';

export interface Shot extends Sides {
  readonly attack: Attack;
}

export function shoot(play: Play, command: CommandOf<'shoot'>): Refusal | undefined {
  const shot = judgeShot(play, command);
  if (shot instanceof Refusal) return shot;
  beginActivation(play, shot.attacker);
  const { taken } = resolveAttack(play, shot, shot.attack, 'shoot');
  testAfterWounds(play, shot.target, taken);
  endActivation(play, shot.attacker);
  return undefined;
}

export function judgeShot({ state, content }: Battle, command: CommandOf<'shoot'>): Shot | Refusal {
  const attacker = readyUnit(state, command.unitId);
  if (attacker instanceof Refusal) return attacker;
  const target = targetUnit(state, attacker, command.targetId, 'enemy');
  if (target instanceof Refusal) return target;

  const situation = shootingSituation(state.table, attacker.position, target, command.versatile);
  const armoury = { fighter: fighterOf(state, content, attacker), spent: attacker.spentWeapons, situation };
  const armings = chooseWeapons(armoury, command.weapons);
  if (armings instanceof Refusal) return armings;
  if (armings.length === 0) return explainUnarmed(armoury);
  if (!hasLineOfSight(state.table, attacker.position, target.position)) {
    return refuse('no-line-of-sight', `terrain hides ${target.id} from ${attacker.id}`);
  }
  const defender = fighterOf(state, content, target);
  const model = namedModel(defender, command.modelId);
  if (model instanceof Refusal) return model;
  return { attacker, target, attack: declareAttack(content.rulebook, armings, defender, situation, model) };
}

export function shootingSituation(
  table: Table,
  from: Point,
  target: DeployedUnit,
  choice?: Choice,
): Situation {
  return {
    phase: 'shooting',
    distance: distanceBetween(from, target.position),
    charging: false,
    cover: isInCover(table, from, target.position),
    // A Shaken unit cannot shoot.
    attackerShaken: false,
    defenderShaken: target.shaken,
    choice,
  };
}
