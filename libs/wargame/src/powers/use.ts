import { Refusal } from '@skald/engine/rules';
import type { Infliction } from '../attacks/infliction';
import { inflictHits } from '../attacks/resolve-attack';
import { beginActivation, continueActivation } from '../battle/activation';
import type { CommandOf } from '../battle/commands';
import type { EventData } from '../battle/events';
import { rollMorale, testAfterWounds } from '../morale/morale';
import { nerveOf } from '../morale/nerve';
import type { Nerve } from '../morale/nerve';
import { shortMobility } from '../movement/mobility';
import { obstacleAt } from '../movement/route';
import { moveShort } from '../movement/short-moves';
import { isInDanger, travel } from '../movement/travel';
import type { Effect } from '../rules/traits';
import { coverOf } from '../shooting/line-of-fire';
import { distanceBetween, towards } from '../table/geometry';
import type { Point } from '../table/table';
import type { Battle, Play } from '../types';
import { fighterOf } from '../units/fighter';
import { give, spendGifts } from '../units/gifts';
import { bareArmament } from '../units/unit-sheet';
import { judgeUse, mostWounded, needsOf, tenureOfPower } from './judge-use';
import type { Use } from './judge-use';

type Rolled = Pick<EventData<'PowerUsed'>, 'roll' | 'needed' | 'value'>;

export function use(play: Play, command: CommandOf<'use'>): Refusal | undefined {
  const judged = judgeUse(play, command);
  if (judged instanceof Refusal) return judged;
  const { unit, power, target } = judged;
  const { rule, kind, when } = power;

  beginActivation(play, unit);
  const rolled = rollFor(play, judged);
  play.emit({
    type: 'PowerUsed',
    data: {
      unitId: unit.id,
      rule,
      kind,
      ...(needsOf(power).target && { targetId: target.id }),
      ...rolled,
      ...(when.moves && { moves: when.moves }),
    },
  });
  spendGifts(play, unit, () => [power]);
  if ((rolled.roll ?? 0) >= (rolled.needed ?? 0)) takeEffect(play, judged, rolled.value ?? power.value);
  continueActivation(play, unit);
  return undefined;
}

function rollFor({ dice }: Play, { power }: Use): Rolled {
  const { kind, needs, plusD3 } = power;
  if (kind === 'inflict-hits') return { roll: dice.roll(6), needed: needs };
  if (!plusD3) return {};
  const roll = dice.roll(6);
  return { roll, value: valueWith(power, roll) };
}

/** What a die makes of a power's value. */
export function valueWith({ value, plusD3 }: Effect, roll: number): number {
  return value + (plusD3 ? Math.ceil(roll / 2) : 0);
}

function takeEffect(play: Play, judged: Use, value: number): void {
  const { power, target } = judged;
  switch (power.kind) {
    case 'place': {
      place(play, judged, value);
      return;
    }
    case 'inflict-hits': {
      strike(play, judged);
      return;
    }
    case 'heal': {
      heal(play, judged, value);
      return;
    }
    case 'compel': {
      compel(play, judged);
      return;
    }
    default:
      for (const rule of power.rules) give(play, target, rule, tenureOfPower(power));
  }
}

/** Nothing that lies between hinders it, and only the ground that it lands on can hurt it. */
function place(play: Play, { unit, power, position }: Use, inches: number): void {
  const from = unit.position;
  const to = pointsOnTheWay(from, position).find(
    (point) => distanceBetween(from, point) <= inches && !obstacleAt(play.state, unit, point),
  );
  if (!to) return;
  const mobility = shortMobility(play, unit, 'placed', inches, power);
  const isDangerous = !unit.aloft && isInDanger(play.state.table, to);
  travel(play, unit, {
    mobility,
    from,
    path: [to],
    distance: distanceBetween(from, to),
    allowance: inches,
    isDangerous,
    eased: [],
  });
}

export function hitsOfPower(battle: Battle, { unit, power, target }: Use): Infliction {
  return {
    source: bareArmament(power.rule, power.rules, battle.content.rulebook),
    hits: power.value,
    phase: 'shooting',
    distance: distanceBetween(unit.position, target.position),
    cover: coverOf(battle, unit, unit.position, target),
  };
}

function strike(play: Play, judged: Use): void {
  const { unit, target } = judged;
  const { taken } = inflictHits(play, { attacker: unit, target }, hitsOfPower(play, judged));
  testAfterWounds(play, target, taken, 'shooting');
}

function heal(play: Play, { target }: Use, wounds: number): void {
  const model = mostWounded(target);
  if (!model || wounds === 0) return;
  const healed = Math.min(wounds, model.maxWounds - model.woundsLeft);
  play.emit({ type: 'WoundsHealed', data: { unitId: target.id, modelId: model.id, healed } });
}

/** The test against a power that compels. Failing it neither shakes the unit nor costs it wounds. */
export function nerveAgainst({ state, content }: Battle, { target }: Use): Nerve {
  const nerve = nerveOf(fighterOf(state, content, target), { lostMelee: false, causes: [] });
  return { ...nerve, price: undefined };
}

function compel(play: Play, judged: Use): void {
  const { power, target, position } = judged;
  if (rollMorale(play, target, nerveAgainst(play, judged)).passed) return;
  const mobility = shortMobility(play, target, 'compelled', power.value, power);
  moveShort(play, target, mobility, pointsOnTheWay(target.position, position));
}

/** `to`, and then each tenth of an inch back towards `from`. */
function pointsOnTheWay(from: Point, to: Point): Point[] {
  const tenths = Math.floor(distanceBetween(from, to) * 10);
  return [to, ...Array.from({ length: tenths }, (_, back) => towards(from, to, (tenths - back) / 10))];
}
