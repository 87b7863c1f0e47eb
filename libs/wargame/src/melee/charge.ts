import { Refusal } from '@skald/engine/rules';
import { namedModel } from '../attacks/declare';
import type { Sides } from '../attacks/fire-salvo';
import { chooseWeapons } from '../attacks/weapon-choice';
import { beginActivation, endActivation } from '../battle/activation';
import type { CommandOf } from '../battle/commands';
import { targetUnit, unmovedUnit } from '../battle/eligible-units';
import { isDeployed } from '../battle/state';
import type { DeployedUnit, Unit } from '../battle/state';
import { moveObstacle } from '../movement/allowed-moves';
import { attackInPassing, enemyPassedBy } from '../movement/in-passing';
import { mobilityOf } from '../movement/mobility';
import { endOf, isRoute, legsOf } from '../movement/route';
import type { Route } from '../movement/route';
import { travel } from '../movement/travel';
import { refuse } from '../refusals';
import { distanceBetween } from '../table/geometry';
import type { Battle, Play } from '../types';
import { fighterOf } from '../units/fighter';
import { spendGifts } from '../units/gifts';
import { chargeRoute } from './charge-route';
import type { Melee } from './exchange';
import { disengage, judgeDisengaging } from './fall-back';
import { fight } from './melee';

/** A charge that the rules allow. */
export interface Charge extends Sides, Melee {
  readonly target: DeployedUnit;
  readonly route: Route;
  /** An enemy that it attacks on the way. */
  readonly passed: DeployedUnit | undefined;
}

export function charge(play: Play, command: CommandOf<'charge'>): Refusal | undefined {
  const judged = judgeCharge(play, command);
  if (judged instanceof Refusal) return judged;
  const { attacker, target, route, passed } = judged;
  const places = { charger: endOf(route), defender: target.position };

  beginActivation(play, attacker);
  travel(play, attacker, route);
  spendGifts(play, target, () => route.mobility.modifiers.filter(({ affects }) => affects === 'enemy'));
  const aids = [...route.mobility.modifiers, ...route.eased].filter(({ affects }) => affects === 'self');
  spendGifts(play, target, () => aids, 'marks');
  attackInPassing(play, attacker, passed);
  // Dangerous terrain can stop a charge short of its first blow.
  const fights = !attacker.shaken && isDeployed(attacker);
  if (fights) {
    fight(play, judged);
    disengage(play, judged, places, command);
  }
  endActivation(play, attacker, fights ? [attacker, target] : []);
  return undefined;
}

export function judgeCharge(battle: Battle, command: CommandOf<'charge'>): Charge | Refusal {
  const { state, content } = battle;
  const mover = unmovedUnit(state, command.unitId);
  if (mover instanceof Refusal) return mover;
  const { unit: attacker, standing } = mover;
  const target = targetUnit(state, attacker, command.targetId, 'enemy');
  if (target instanceof Refusal) return target;
  const obstacle = moveObstacle(battle, standing, 'charge');
  if (obstacle) return obstacle();
  if (target.aloft) return refuse('invalid-target', `${target.id} is aloft, and so cannot be charged`);
  const path = command.path?.length ? legsOf(standing.position, command.path) : undefined;
  const route = chargeRoute(state, standing, target, mobilityOf(battle, attacker, 'charge', target), path);
  if (!isRoute(route)) return route();
  const passed = enemyPassedBy(battle, attacker, route, command.passingId, target);
  if (passed instanceof Refusal) return passed;

  const distance = distanceBetween(endOf(route), target.position);
  const defender = fighterOf(state, content, target);
  const armings = chooseWeapons(
    {
      fighter: fighterOf(state, content, attacker, target),
      target: defender,
      situation: { phase: 'melee', distance },
    },
    command.weapons,
  );
  if (armings instanceof Refusal) return armings;
  const model = namedModel(defender, command.modelId);
  if (model instanceof Refusal) return model;
  return (
    judgeDisengaging(battle, { attacker, target }, endOf(route), command) ?? {
      attacker,
      target,
      route,
      passed,
      distance,
      runUp: distanceBetween(standing.position, target.position),
      strikesBack: strikesBack(target),
      weaponIds: command.weapons && armings.map(({ armament }) => armament.id),
      model,
      choice: command.versatile,
    }
  );
}

function strikesBack({ orders: { strikeBack }, activated, shaken }: Unit): boolean {
  // A Shaken unit's activation has no attack to keep fresh for.
  return strikeBack === 'once-activated' ? activated || shaken : strikeBack === 'always';
}
