import { cached } from '../cached';
import type { TargetView } from '../rules/conditions';
import type { Rulebook } from '../rules/rulebook';
import type { Traits } from '../rules/traits';
import type { Armament } from '../units/unit-sheet';
import { guardOf } from './allocation';
import type { Attack, Salvo } from './attack';
import type { Situation } from './situation';
import { buildVolley } from './volley';
import type { Volley } from './volley';

// The bot weighs many attacks for each that it makes, and few of them differ in anything that a rule asks about.
const volleys = new WeakMap<Armament, WeakMap<Traits, Map<string, Volley>>>();

/** The salvo's dice against the target with these wounds: who is still alive decides what protects it. */
export function volleyOf(attack: Attack, salvo: Salvo, models = attack.target.models): Volley {
  const { rulebook, situation, target } = attack;
  const { armament, aim, view } = salvo;
  const guard = guardOf(target.sheet, models, aim);

  const byGuard = cached(volleys, armament, () => new WeakMap());
  const byKey = cached(byGuard, guard, () => new Map());
  return cached(byKey, keyOf(rulebook, situation, view), () =>
    buildVolley(armament, guard, situation, view, rulebook.core),
  );
}

function keyOf(
  { distances }: Rulebook,
  now: Situation,
  { defense, toughness, keywords }: TargetView,
): string {
  const { distance } = now;
  const band = distance === undefined ? -1 : distances.filter((limit) => distance > limit).length;
  const flags = [
    now.charging,
    now.cover,
    now.attackerShaken,
    now.defenderShaken,
    now.fatigued,
    now.moved,
    now.arrived,
    now.targetMoved,
    now.targetInCover,
  ].reduce((bits, flag) => 2 * bits + Number(flag), now.attackRoll ?? 0);
  return `${now.phase} ${now.choice ?? ''} ${flags} ${band} ${defense} ${toughness} ${keywords.join()}`;
}
