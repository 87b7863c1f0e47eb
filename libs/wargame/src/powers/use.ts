import { Refusal } from '@skald/engine/rules';
import { inflictHits } from '../attacks/resolve-attack';
import { continueActivation } from '../battle/activation';
import type { CommandOf } from '../battle/commands';
import type { EventData } from '../battle/events';
import { beginActivation } from '../battle/orders';
import { rollMorale, testAfterWounds } from '../morale/morale';
import { nerveOf } from '../morale/nerve';
import { shortMobility } from '../movement/mobility';
import { obstacleAt } from '../movement/route';
import { moveShort } from '../movement/short-moves';
import { isInDanger, travel } from '../movement/travel';
import { coverOf } from '../shooting/line-of-fire';
import { distanceBetween, towards } from '../table/geometry';
import type { Point } from '../table/table';
import type { Play } from '../types';
import { fighterOf } from '../units/fighter';
import { give, spendGifts } from '../units/gifts';
import { bareArmament } from '../units/unit-sheet';
import { judgeUse, mostWounded, needsOf, tenureOf } from './judge-use';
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

function rollFor({ dice }: Play, { power: { kind, needs, value, plusD3 } }: Use): Rolled {
  if (kind === 'inflict-hits') return { roll: dice.roll(6), needed: needs };
  if (!plusD3) return {};
  const roll = dice.roll(6);
  return { roll, value: value + Math.ceil(roll / 2) };
}

function takeEffect(play: Play, judged: Use, value: number): void {
  const { power, target } = judged;
  switch (power.kind) {
    case 'place': {
      place(play, judged, value);
      return;
    }
    case 'inflict-hits': {
      strike(play, judged, value);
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
      for (const rule of power.rules) give(play, target, rule, tenureOf(power));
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
    isDangerous,
    eased: [],
  });
}

function strike(play: Play, { unit, power, target }: Use, hits: number): void {
  const { taken } = inflictHits(
    play,
    { attacker: unit, target },
    {
      source: bareArmament(power.rule, power.rules, play.content.rulebook),
      hits,
      phase: 'shooting',
      distance: distanceBetween(unit.position, target.position),
      cover: coverOf(play, unit, unit.position, target),
    },
  );
  testAfterWounds(play, target, taken, 'shooting');
}

function heal(play: Play, { target }: Use, wounds: number): void {
  const model = mostWounded(target);
  if (!model || wounds === 0) return;
  const healed = Math.min(wounds, model.maxWounds - model.woundsLeft);
  play.emit({ type: 'WoundsHealed', data: { unitId: target.id, modelId: model.id, healed } });
}

/** Failing this test neither shakes the unit nor costs it wounds. */
function compel(play: Play, { power, target, position }: Use): void {
  const nerve = nerveOf(fighterOf(play.state, play.content, target), { lostMelee: false, causes: [] });
  if (rollMorale(play, target, { ...nerve, price: undefined }).passed) return;
  const mobility = shortMobility(play, target, 'compelled', power.value, power);
  moveShort(play, target, mobility, pointsOnTheWay(target.position, position));
}

/** `to`, and then each tenth of an inch back towards `from`. */
function pointsOnTheWay(from: Point, to: Point): Point[] {
  const tenths = Math.floor(distanceBetween(from, to) * 10);
  return [to, ...Array.from({ length: tenths }, (_, back) => towards(from, to, (tenths - back) / 10))];
}
