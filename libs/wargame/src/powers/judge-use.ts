import { Refusal, suggestName } from '@skald/engine/rules';
import type { CommandOf } from '../battle/commands';
import { exposedUnit, targetUnit } from '../battle/eligible-units';
import type { DeployedUnit, Model, Unit } from '../battle/state';
import { obstacleAt } from '../movement/route';
import type { Ground } from '../movement/route';
import { refuse } from '../refusals';
import type { Obstacle } from '../refusals';
import { nameKey, readRule } from '../rules/rule-name';
import type { Effect } from '../rules/traits';
import type { Kind } from '../rules/vocabulary';
import { reachObstacle } from '../shooting/line-of-fire';
import { distanceBetween, snap } from '../table/geometry';
import { showInches } from '../table/table';
import type { Point } from '../table/table';
import type { Battle } from '../types';
import { hasGift } from '../units/gifts';
import type { Tenure } from '../units/gifts';
import { allPowersOf, powersOf } from './powers';

/** A use of a power that the rules allow. One that needs no target has the unit itself, and one that needs no place has its own. */
export interface Use {
  readonly unit: DeployedUnit;
  readonly power: Effect;
  readonly target: DeployedUnit;
  readonly position: Point;
}

interface Needs {
  readonly target?: 'friend' | 'enemy';
  readonly position?: true;
}

const NEEDS: Readonly<Partial<Record<Kind, Needs>>> = {
  place: { position: true },
  'inflict-hits': { target: 'enemy' },
  heal: { target: 'friend' },
  compel: { target: 'enemy', position: true },
  'grant-friend': { target: 'friend' },
  'grant-enemy': { target: 'enemy' },
  'grant-attackers': { target: 'enemy' },
};

export function needsOf({ kind }: Effect): Needs {
  return NEEDS[kind] ?? {};
}

/** The most that a power's dice can make of its value. */
export function mostOf({ value, plusD3 }: Effect): number {
  return value + (plusD3 ? 3 : 0);
}

export function tenureOfPower({ kind }: Effect): Tenure {
  return kind === 'grant-attackers' ? 'mark' : 'first-use';
}

/** The living model that has lost most wounds, if any has lost one. */
export function mostWounded({ models }: Unit): Model | undefined {
  const lossOf = ({ maxWounds, woundsLeft }: Model): number => (woundsLeft > 0 ? maxWounds - woundsLeft : 0);
  return models.filter((model) => lossOf(model) > 0).sort((a, b) => lossOf(b) - lossOf(a))[0];
}

export function judgeUse(battle: Battle, command: CommandOf<'use'>): Use | Refusal {
  const unit = exposedUnit(battle.state, command.unitId);
  if (unit instanceof Refusal) return unit;
  const name = battle.content.rulebook.find(command.rule)?.rule.name ?? readRule(command.rule).name;
  // A rule may offer several powers. Of those that would do, the weakest leaves the unit most free.
  const offered = powersOf(battle, unit)
    .filter(({ rule }) => nameKey(rule) === nameKey(name))
    .sort((a, b) => mostOf(a) - mostOf(b));
  let refusal: Refusal | undefined;
  for (const power of offered) {
    const use = judgePower(battle, unit, power, command);
    if (!(use instanceof Refusal)) return use;
    refusal = use;
  }
  return refusal ?? explainLack(battle, unit, name);
}

export function powerObstacle(
  battle: Battle,
  unit: DeployedUnit,
  power: Effect,
  target: DeployedUnit,
): Obstacle | undefined {
  const { rule: name, range, kind, rules } = power;
  const unreached = reachObstacle(battle, unit, target, { name, range }, target.teamId !== unit.teamId);
  if (unreached) return unreached;
  if (kind === 'heal' && !mostWounded(target)) {
    return () => refuse('invalid-target', `no living model of ${target.id} is wounded`);
  }
  if (!kind.startsWith('grant-') || !rules.every((rule) => hasGift(target, rule, tenureOfPower(power)))) {
    return undefined;
  }
  return () =>
    refuse(
      'invalid-target',
      `${target.id} has been granted ${rules.join(', ')} already, or has all that it can hold`,
    );
}

function judgePower(
  battle: Battle,
  unit: DeployedUnit,
  power: Effect,
  command: CommandOf<'use'>,
): Use | Refusal {
  const { state } = battle;
  const needs = needsOf(power);
  for (const [field, isNeeded] of [
    ['targetId', needs.target],
    ['position', needs.position],
  ] as const) {
    if ((command[field] === undefined) === (isNeeded === undefined)) continue;
    return refuse('cannot-use', `${power.rule} ${isNeeded ? 'needs a' : 'takes no'} ${field}`);
  }
  const target = needs.target ? targetUnit(state, unit, command.targetId ?? '', needs.target) : unit;
  if (target instanceof Refusal) return target;
  const position = snap(command.position ?? unit.position);
  const obstacle = needs.target ? powerObstacle(battle, unit, power, target) : undefined;
  if (obstacle) return obstacle();

  const blocked = needs.position && positionObstacle(state, power, target, position);
  return blocked ? blocked() : { unit, power, target, position };
}

/** What keeps a power from moving a unit to a point. */
export function positionObstacle(
  ground: Ground,
  power: Effect,
  moved: DeployedUnit,
  position: Point,
): Obstacle | undefined {
  const distance = distanceBetween(moved.position, position);
  if (distance === 0) return () => refuse('invalid-path', `${moved.id} stands at that position already`);
  if (distance <= mostOf(power)) return obstacleAt(ground, moved, position);
  return () =>
    refuse(
      'too-far',
      `${power.rule} moves ${moved.id} ${mostOf(power)}" at most, and the position is ${showInches(distance)} away`,
    );
}

function explainLack(battle: Battle, unit: Unit, name: string): Refusal {
  const names = allPowersOf(battle, unit).map(({ rule }) => rule);
  return names.includes(name)
    ? refuse('cannot-use', `${unit.id} has used ${name} as often as it may, or its time has passed`)
    : refuse('cannot-use', `${unit.id} has no power "${name}"${suggestName(name, new Set(names))}`);
}
