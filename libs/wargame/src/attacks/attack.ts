import type { Model } from '../battle/state';
import { entryAt } from '../entry-at';
import { holds } from '../rules/conditions';
import type { Rulebook } from '../rules/rulebook';
import { totalOf } from '../rules/traits';
import type { Effect, Traits } from '../rules/traits';
import { isAlive, unitTraits } from '../units/fighter';
import type { Fighter } from '../units/fighter';
import type { Armament } from '../units/unit-sheet';
import type { Aim } from './allocation';
import { choicestModel, viewOfModel, viewOfUnit } from './target';
import { buildVolley } from './volley';
import type { Situation, TargetView, Volley } from './volley';

/** One weapon's share of an attack. */
export interface Salvo {
  readonly armament: Armament;
  /** Living carriers' copies. */
  readonly copies: number;
  readonly attacks: number;
  readonly extraAttacks: readonly Effect[];
  readonly aim: (Aim & { readonly by: Effect }) | undefined;
  readonly view: TargetView;
}

/** An attack as declared: who strikes whom with what, in order. No die has been rolled. */
export interface Attack {
  readonly rulebook: Rulebook;
  readonly target: Fighter;
  readonly situation: Situation;
  readonly salvos: readonly Salvo[];
}

export interface Arming {
  readonly armament: Armament;
  readonly copies: number;
}

export function livingCopies({ carriers }: Armament, models: readonly Model[]): number {
  let copies = 0;
  for (const model of carriers) if (isAlive(models, model)) copies += 1;
  return copies;
}

export function planAttack(
  rulebook: Rulebook,
  armings: readonly Arming[],
  target: Fighter,
  situation: Situation,
  namedModel?: number,
): Attack {
  const { phase } = situation;
  const unitView = viewOfUnit(target);
  const salvos: Salvo[] = [];
  for (const { armament, copies } of armings) {
    const extraAttacks = armament.ownTraits
      .all(phase, 'declaration', 'extra-attacks')
      .filter((effect) => holds(effect, situation));
    const attacks = copies * (armament.weapon.attacks + totalOf(extraAttacks));
    if (attacks === 0) continue;
    const by = armament.traits.best(phase, 'single-out') ?? armament.traits.best(phase, 'name-model');
    const aim = by && {
      by,
      model: (namedModel ??= choicestModel(target)),
      isAlone: by.kind === 'single-out',
    };
    const view = aim?.isAlone ? viewOfModel(target, aim.model) : unitView;
    salvos.push({ armament, copies, attacks, extraAttacks, aim, view });
  }
  const attack = { rulebook, target, situation, salvos };
  if (salvos.length > 1) salvos.sort((a, b) => turnOf(attack, a) - turnOf(attack, b));
  return attack;
}

/** Attacks without a weapon, then those on one model alone, then those that deal bundles, then the rest. */
function turnOf({ situation }: Attack, { armament, aim }: Salvo): number {
  if (armament.id === undefined) return 0;
  const dealsBundles = armament.traits.all(situation.phase, 'wound', 'multiply').length > 0;
  return (aim?.isAlone ? 1 : 3) + (dealsBundles ? 0 : 1);
}

// The bot weighs many attacks for each that it makes, and few of them differ in anything that a rule asks about.
const volleys = new WeakMap<Armament, WeakMap<Traits, Map<string, Volley>>>();

/** The salvo's dice against the target with these wounds: who is still alive decides what protects it. */
export function volleyOf(attack: Attack, salvo: Salvo, models = attack.target.models): Volley {
  const { rulebook, situation, target } = attack;
  const { armament, aim, view } = salvo;
  const guard = aim?.isAlone
    ? entryAt(target.sheet.models, aim.model).traits
    : unitTraits(models === target.models ? target : { ...target, models });

  let byGuard = volleys.get(armament);
  if (!byGuard) volleys.set(armament, (byGuard = new WeakMap()));
  let byKey = byGuard.get(guard);
  if (!byKey) byGuard.set(guard, (byKey = new Map<string, Volley>()));
  const key = keyOf(rulebook, situation, view);
  let volley = byKey.get(key);
  if (!volley) byKey.set(key, (volley = buildVolley(armament, guard, situation, view)));
  return volley;
}

function keyOf(
  { distances }: Rulebook,
  now: Situation,
  { defense, toughness, keywords }: TargetView,
): string {
  const { distance } = now;
  const band = distance === undefined ? -1 : distances.filter((limit) => distance > limit).length;
  const flags = +now.charging + 2 * +now.cover + 4 * +now.attackerShaken + 8 * +now.defenderShaken;
  return `${now.phase} ${now.choice ?? ''} ${flags} ${band} ${defense} ${toughness} ${keywords.join()}`;
}
