import { Refusal } from '@skald/engine/rules';
import { namedModel } from '../attacks/declare';
import { chooseWeapons } from '../attacks/weapon-choice';
import type { CommandOf } from '../battle/commands';
import { beginActivation, targetUnit, unmovedUnit } from '../battle/orders';
import { isDeployed } from '../battle/state';
import { endActivation } from '../battle/turns';
import { mobilityOf } from '../movement/mobility';
import { legsOf, travel } from '../movement/move';
import { endOf, isRoute } from '../movement/route';
import { distanceBetween } from '../table/geometry';
import type { Battle, Play } from '../types';
import { fighterOf } from '../units/fighter';
import { chargeRoute } from './charge-route';
import { fallBack, judgeRetreat } from './fall-back';
import { fight } from './melee';
import type { Charge } from './melee';

export function charge(play: Play, command: CommandOf<'charge'>): Refusal | undefined {
  const judged = judgeCharge(play, command);
  if (judged instanceof Refusal) return judged;
  const { attacker, target, route } = judged;
  const targetPosition = target.position;

  beginActivation(play, attacker);
  travel(play, attacker, route);
  // Dangerous terrain can stop a charge short of its first blow.
  if (!attacker.shaken && isDeployed(attacker)) {
    fight(play, judged);
    if (command.retreatTo !== null) fallBack(play, attacker, targetPosition, command.retreatTo);
    fallBack(play, target, endOf(route));
  }
  endActivation(play, attacker);
  return undefined;
}

export function judgeCharge(battle: Battle, command: CommandOf<'charge'>): Charge | Refusal {
  const { state, content } = battle;
  const attacker = unmovedUnit(state, command.unitId);
  if (attacker instanceof Refusal) return attacker;
  const target = targetUnit(state, attacker, command.targetId, 'enemy');
  if (target instanceof Refusal) return target;
  const path = command.path?.length ? legsOf(attacker.position, command.path) : undefined;
  const route = chargeRoute(state, attacker, target, mobilityOf(battle, attacker, 'charge'), path);
  if (!isRoute(route)) return route();

  const distance = distanceBetween(endOf(route), target.position);
  const armings = chooseWeapons(
    {
      fighter: fighterOf(state, content, attacker),
      spent: attacker.spentWeapons,
      situation: { phase: 'melee', distance },
    },
    command.weapons,
  );
  if (armings instanceof Refusal) return armings;
  const model = namedModel(fighterOf(state, content, target), command.modelId);
  if (model instanceof Refusal) return model;
  const refusal = command.retreatTo
    ? judgeRetreat(battle, attacker, endOf(route), command.retreatTo)
    : undefined;
  const weaponIds = command.weapons && armings.map(({ armament }) => armament.id);
  return refusal ?? { attacker, target, route, distance, weaponIds, model, choice: command.versatile };
}
