import { Refusal } from '@skald/engine/rules';
import { isWipeOut } from '../battle/ending';
import { isDeployed } from '../battle/state';
import type { Unit } from '../battle/state';
import { fallBackMobility } from '../movement/mobility';
import { legsOf, travel } from '../movement/move';
import { isRoute, traceRoute } from '../movement/route';
import { refuse } from '../refusals';
import { towards } from '../table/geometry';
import type { Point } from '../table/table';
import type { Battle, Play } from '../types';

/** Checks a charger's `retreatTo` before any die is rolled. */
export function judgeRetreat(battle: Battle, unit: Unit, from: Point, to: Point): Refusal | undefined {
  const mobility = fallBackMobility(battle, unit);
  if (!mobility) return refuse('cannot-fall-back', `no rule lets ${unit.id} fall back; leave out retreatTo`);
  const route = traceRoute(battle.state, { unit, from, mobility }, legsOf(from, [to]));
  if (isRoute(route)) return undefined;
  const { code, detail } = route();
  return new Refusal(code, `retreatTo: ${detail}`);
}

/** Moves a unit that has a rule for it to `chosen`, or else straight away from `enemy` as far as it can. */
export function fallBack(play: Play, unit: Unit, enemy: Point, chosen?: Point): void {
  // A battle that the melee has won cannot be lost to the ground on the way back.
  if (!isDeployed(unit) || isWipeOut(play.state)) return;
  const mobility = fallBackMobility(play, unit);
  if (!mobility) return;
  const from = unit.position;
  const steps = mobility.allowance * 10;
  const away = Array.from({ length: steps }, (_, step) => towards(from, enemy, (step - steps) / 10));
  // The melee may have killed the models whose rules made the chosen way legal.
  for (const to of chosen ? [chosen, ...away] : away) {
    const route = traceRoute(play.state, { unit, from, mobility }, legsOf(from, [to]));
    if (!isRoute(route)) continue;
    if (route.path.length > 0) travel(play, unit, route);
    return;
  }
}
