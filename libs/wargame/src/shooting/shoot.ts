import { Refusal } from '@skald/engine/rules';
import { withRoll } from '../attacks/attack';
import type { Arming, Attack } from '../attacks/attack';
import { declareAttack, namedModel } from '../attacks/declare';
import { resolveAttack } from '../attacks/resolve-attack';
import { situationOf } from '../attacks/situation';
import type { Situation } from '../attacks/situation';
import { chooseWeapons, explainUnarmed, usableWeapons } from '../attacks/weapon-choice';
import { beginActivation, endActivation } from '../battle/activation';
import type { CommandOf } from '../battle/commands';
import { exposedUnit, targetUnit } from '../battle/eligible-units';
import { isWipeOut } from '../battle/ending';
import { isDeployed } from '../battle/state';
import type { DeployedUnit, Unit } from '../battle/state';
import { testAfterWounds } from '../morale/morale';
import { isRushing, shootsAfterRush } from '../movement/allowed-moves';
import { dutyObstacle } from '../movement/duty';
import { extraMobility } from '../movement/mobility';
import { judgeShortMove, moveShort } from '../movement/short-moves';
import { refuse } from '../refusals';
import type { Obstacle } from '../refusals';
import type { Choice } from '../rules/vocabulary';
import { distanceBetween } from '../table/geometry';
import type { Point } from '../table/table';
import type { Battle, Play } from '../types';
import { fighterOf } from '../units/fighter';
import type { Fighter } from '../units/fighter';
import { spendGifts } from '../units/gifts';
import type { Armament } from '../units/unit-sheet';
import { coverOf, hiddenFrom, sees } from './line-of-fire';

export interface Shot {
  readonly attacker: DeployedUnit;
  readonly target: DeployedUnit;
  readonly attack: Attack;
}

/** A unit and its target, as one of them would shoot at the other from a point. */
export interface Aiming {
  readonly fighter: Fighter;
  readonly target: Fighter;
  readonly situation: Situation;
  readonly isSeen: boolean;
}

type ShotOrder = Pick<CommandOf<'shoot'>, 'targetId' | 'weapons' | 'modelId' | 'versatile'>;

export function shoot(play: Play, command: CommandOf<'shoot'>): Refusal | undefined {
  const shots = judgeShots(play, command);
  if (shots instanceof Refusal) return shots;
  const [{ attacker }] = shots;
  beginActivation(play, attacker);
  if (isRushing(play)) spendGifts(play, attacker, () => [shootsAfterRush(play, attacker)]);
  // Fire at two targets is one attack, with one die for the rules that ask for it.
  let roll: number | undefined;
  const tolls = shots.map((shot) => {
    const attack = roll === undefined ? shot.attack : withRoll(shot.attack, roll);
    const { taken, attackRoll } = resolveAttack(play, shot, attack, 'shoot');
    roll ??= attackRoll;
    return [shot.target, taken] as const;
  });
  for (const [target, taken] of tolls) testAfterWounds(play, target, taken, 'shooting');
  if (command.retreatTo) slipAway(play, attacker, command.retreatTo);
  endActivation(play, attacker);
  return undefined;
}

/** The shot at the command's target, and then any at its second. */
export function judgeShots(battle: Battle, command: CommandOf<'shoot'>): [Shot, ...Shot[]] | Refusal {
  const { split, retreatTo, versatile } = command;
  const attacker = exposedUnit(battle.state, command.unitId);
  if (attacker instanceof Refusal) return attacker;
  const obstacle = shootingObstacle(battle, attacker);
  if (obstacle) return obstacle();
  if (split && !battle.content.rulebook.core.splitFire) {
    return refuse('cannot-split', 'in this rulebook a unit shoots at one target');
  }
  if (split?.targetId === command.targetId) return refuse('cannot-split', 'the two targets are the same');

  const second = split && judgeShot(battle, attacker, { ...split, versatile }, []);
  if (second instanceof Refusal) return second;
  // One choice holds for all of a unit's fire.
  const choice = versatile ?? second?.attack.situation.choice;
  const taken = second?.attack.salvos.map(({ armament }) => armament) ?? [];
  const first = judgeShot(battle, attacker, { ...command, versatile: choice }, taken);
  if (first instanceof Refusal) return first;
  return (retreatTo && judgeRetreat(battle, attacker, retreatTo)) ?? (second ? [first, second] : [first]);
}

/** What keeps a unit from shooting at all. */
export function shootingObstacle(battle: Battle, unit: DeployedUnit): Obstacle | undefined {
  if (!isRushing(battle) || shootsAfterRush(battle, unit)) return dutyObstacle(battle, unit);
  const deed = battle.state.activation?.moved ? 'has rushed' : 'has used a power that goes only with a rush';
  return () => refuse('action-forbidden', `${unit.id} ${deed}, and no rule lets it shoot after that`);
}

export function aimingOf(
  battle: Battle,
  unit: Unit,
  from: Point,
  enemy: DeployedUnit,
  choice?: Choice,
): Aiming {
  const { state, content } = battle;
  const here = fighterOf(state, content, unit, enemy);
  const fighter = from === unit.position ? here : { ...here, isMoving: true };
  const target = fighterOf(state, content, enemy);
  const distance = distanceBetween(from, enemy.position);
  const situation = situationOf(fighter, target, {
    phase: 'shooting',
    distance,
    cover: coverOf(battle, unit, from, enemy),
    choice,
  });
  return { fighter, target, situation, isSeen: sees(battle, unit, from, enemy) };
}

/** Every weapon that could fire. */
export function weaponsBearing(aiming: Aiming): Arming[] {
  return usableWeapons(aiming, (armament) => aiming.isSeen || needsNoSight(armament));
}

/** `taken` are the weapons that fire at the other target. */
function judgeShot(
  battle: Battle,
  attacker: DeployedUnit,
  order: ShotOrder,
  taken: readonly Armament[],
): Shot | Refusal {
  const { state, content } = battle;
  const target = targetUnit(state, attacker, order.targetId, 'enemy');
  if (target instanceof Refusal) return target;
  const aiming = aimingOf(battle, attacker, attacker.position, target, order.versatile);
  const chosen = chooseWeapons(aiming, order.weapons);
  if (chosen instanceof Refusal) return chosen;
  if (chosen.length === 0) return explainUnarmed(aiming);

  const wasNamed = (fewer: readonly Arming[], all: readonly Arming[]): boolean =>
    order.weapons !== undefined && fewer.length < all.length;
  // By name, since weapons of one kind stay together however they are listed.
  const free = chosen.filter(
    ({ armament }) => !taken.some(({ weapon }) => weapon.name === armament.weapon.name),
  );
  if (free.length === 0 || wasNamed(free, chosen)) {
    return refuse('cannot-split', 'weapons of one kind fire at one target, and each target needs some');
  }
  const armings = free.filter(({ armament }) => aiming.isSeen || needsNoSight(armament));
  if (armings.length === 0 || wasNamed(armings, free)) return hiddenFrom(battle, attacker, target)();
  const model = namedModel(aiming.target, order.modelId);
  if (model instanceof Refusal) return model;
  return {
    attacker,
    target,
    attack: declareAttack(content.rulebook, armings, aiming.target, aiming.situation, model),
  };
}

function needsNoSight({ traits }: Armament): boolean {
  return traits.best('shooting', 'ignore-sight') !== undefined;
}

function judgeRetreat(battle: Battle, unit: DeployedUnit, to: Point): Refusal | undefined {
  const mobility = extraMobility(battle, unit, 'shooting');
  return mobility
    ? judgeShortMove(battle.state, { unit, from: unit.position, mobility }, to, 'retreatTo')
    : refuse('cannot-fall-back', `no rule lets ${unit.id} move after this shot; leave out retreatTo`);
}

function slipAway(play: Play, unit: Unit, to: Point): void {
  if (!isDeployed(unit) || isWipeOut(play)) return;
  const mobility = extraMobility(play, unit, 'shooting');
  if (mobility) moveShort(play, unit, mobility, [to]);
}
