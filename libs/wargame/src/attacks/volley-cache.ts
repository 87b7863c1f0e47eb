import type { TargetView } from '../rules/conditions';
import type { Rulebook } from '../rules/rulebook';
import type { Traits } from '../rules/traits';
import { CHOICES, PHASES } from '../rules/vocabulary';
import type { Armament } from '../units/unit-sheet';
import { guardOf } from './allocation';
import type { Attack, Salvo } from './attack';
import type { Situation } from './situation';
import { buildVolley } from './volley';
import type { Volley } from './volley';

// The bot weighs many attacks for each that it makes, and few of them differ in anything that a rule asks about.
const volleys = new WeakMap<Armament, WeakMap<Traits, Map<number | string, Volley>>>();

/** The salvo's dice against the target with these wounds: who is still alive decides what protects it. */
export function volleyOf(attack: Attack, salvo: Salvo, models = attack.target.models): Volley {
  const { rulebook, situation, target } = attack;
  const { armament, aim, view } = salvo;
  const guard = guardOf(target.sheet, models, aim);

  let byGuard = volleys.get(armament);
  if (!byGuard) volleys.set(armament, (byGuard = new WeakMap()));
  let byKey = byGuard.get(guard);
  if (!byKey) byGuard.set(guard, (byKey = new Map<number | string, Volley>()));
  const key = keyOf(rulebook, situation, view);
  let volley = byKey.get(key);
  if (!volley) byKey.set(key, (volley = buildVolley(armament, guard, situation, view, rulebook.core)));
  return volley;
}

/** All that a condition can ask, as the digits of one number. With text for a key, this cache took 9% of a game between bots. */
function keyOf(
  { distances }: Rulebook,
  now: Situation,
  { defense, toughness, keywords }: TargetView,
): number | string {
  let key = toughness;
  const append = (digit: number, base: number): void => {
    key = key * base + digit;
  };
  append(bandOf(now.distance, distances), distances.length + 2);
  append(defense, 7);
  append(now.attackRoll ?? 0, 7);
  append(PHASES.indexOf(now.phase), PHASES.length);
  append(now.choice ? 1 + CHOICES.indexOf(now.choice) : 0, 1 + CHOICES.length);
  for (const flag of [
    now.charging,
    now.cover,
    now.attackerShaken,
    now.defenderShaken,
    now.fatigued,
    now.moved,
    now.arrived,
    now.targetMoved,
    now.targetInCover,
  ]) {
    append(Number(flag), 2);
  }
  return keywords.length === 0 ? key : `${key} ${keywords.join()}`;
}

/** 0 when there is no distance, and otherwise one more than the limits that it is over. */
function bandOf(distance: number | undefined, limits: readonly number[]): number {
  return distance === undefined ? 0 : 1 + limits.filter((limit) => distance > limit).length;
}
