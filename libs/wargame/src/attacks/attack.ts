import type { Model } from '../battle/state';
import { holds } from '../rules/conditions';
import type { TargetView } from '../rules/conditions';
import type { Rulebook } from '../rules/rulebook';
import { totalOf } from '../rules/traits';
import type { Effect } from '../rules/traits';
import { isAlive } from '../units/fighter';
import type { Fighter } from '../units/fighter';
import type { Armament } from '../units/unit-sheet';
import type { Aim } from './allocation';
import { FACES } from './dice-test';
import type { Situation } from './situation';
import { choicestModel, viewOfModel, viewOfUnit } from './target';

interface Cancelled {
  readonly by: Effect;
  readonly dice: number;
}

/** One weapon's share of an attack. */
export interface Salvo {
  readonly armament: Armament;
  /** Living carriers' copies. */
  readonly copies: number;
  readonly attacks: number;
  readonly extraAttacks: readonly Effect[];
  /** The target's rules that took dice away, each with how many. */
  readonly cancelled: readonly Cancelled[];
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
  let cancels: Map<Effect, number> | undefined;
  for (const { armament, copies } of armings) {
    const { sideRoll } = armament;
    if (sideRoll && !holds(sideRoll, situation, unitView)) continue;
    const extraAttacks = armament.ownTraits
      .all(phase, 'declaration', 'extra-attacks')
      .filter((effect) => holds(effect, situation, unitView));
    let attacks = copies * (armament.weapon.attacks + totalOf(extraAttacks));
    const cancelled: Cancelled[] = [];
    for (const [by, left] of sideRoll ? (cancels ??= cancelsOf(target, phase)) : []) {
      const dice = rulebook.findAll(by.rules).some(({ rule }) => rule.name === sideRoll?.rule)
        ? Math.min(left, attacks)
        : 0;
      if (dice === 0) continue;
      attacks -= dice;
      cancels?.set(by, left - dice);
      cancelled.push({ by, dice });
    }
    if (attacks === 0) continue;
    const by = armament.traits.best(phase, 'single-out') ?? armament.traits.best(phase, 'name-model');
    const aim = by && {
      by,
      model: (namedModel ??= choicestModel(target)),
      isAlone: by.kind === 'single-out',
    };
    const view = aim?.isAlone ? viewOfModel(target, aim.model) : unitView;
    salvos.push({ armament, copies, attacks, extraAttacks, cancelled, aim, view });
  }
  const attack = { rulebook, target, situation, salvos };
  if (salvos.length > 1) salvos.sort((a, b) => turnOf(attack, a) - turnOf(attack, b));
  return attack;
}

/** How many dice each of the target's rules can take from an attacker. A model counts once, however it is armed. */
function cancelsOf({ sheet, models }: Fighter, phase: Situation['phase']): Map<Effect, number> {
  const byRule = new Map<string, { effect: Effect; bearers: Set<number> }>();
  for (const { traits, carriers } of sheet.armaments) {
    for (const effect of traits.all(phase, 'declaration', 'cancel-dice')) {
      const found = byRule.get(effect.rule) ?? { effect, bearers: new Set() };
      for (const model of carriers) if (isAlive(models, model)) found.bearers.add(model);
      byRule.set(effect.rule, found);
    }
  }
  return new Map([...byRule.values()].map(({ effect, bearers }) => [effect, effect.value * bearers.size]));
}

/** The attacker's effects that ask about the one die for the whole attack. With none, it is not rolled. */
export function askersOfRoll({ salvos, situation }: Attack): Effect[] {
  const askers: Effect[] = [];
  for (const { armament } of salvos) {
    for (const effect of armament.traits.in(situation.phase)) if (effect.when.attackRoll) askers.push(effect);
  }
  return askers;
}

export function withRoll(attack: Attack, attackRoll: number): Attack {
  return { ...attack, situation: { ...attack.situation, attackRoll } };
}

/** The attack as each way that its one die can fall leaves it, with the chance of that. */
export function afterEachRoll(attack: Attack): [attack: Attack, chance: number][] {
  const own = askersOfRoll(attack);
  if (own.length === 0) return [[attack, 1]];
  const theirs = attack.target.sheet.kinds.flatMap(({ traits }) => traits.in(attack.situation.phase));
  const alike = new Map<string, [Attack, number]>();
  for (const face of FACES) {
    const key = [...own, ...theirs].map(({ when }) => when.attackRoll?.includes(face)).join();
    const [rolled, chance] = alike.get(key) ?? [withRoll(attack, face), 0];
    alike.set(key, [rolled, chance + 1 / 6]);
  }
  return [...alike.values()];
}

/** Attacks without a weapon, then those on one model alone, then those that deal bundles, then the rest. */
function turnOf({ situation }: Attack, { armament, aim }: Salvo): number {
  if (armament.id === undefined) return 0;
  const dealsBundles = armament.traits.all(situation.phase, 'wound', 'multiply').length > 0;
  return (aim?.isAlone ? 1 : 3) + (dealsBundles ? 0 : 1);
}
