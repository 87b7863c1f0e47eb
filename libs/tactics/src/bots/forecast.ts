import { meanOfDice } from '@skald/engine/rules';
import { blowOf } from '../abilities/blow';
import type { Action } from '../abilities/definition';
import { hasAmount, landsOn } from '../abilities/effect-definition';
import type { CombatantEffect, Effect, EffectOf } from '../abilities/effect-definition';
import { canLandOn } from '../abilities/effects';
import { plainAttackOf } from '../abilities/repertoire';
import { isWaiting } from '../abilities/resources';
import { areAllies, isStanding } from '../battle/roster';
import type { Combatant } from '../battle/state';
import type { Blow, Occasion } from '../conditions/conditions';
import type { TacticsContent } from '../content/content';
import { productOf } from '../damage/arithmetic';
import { attackTerms } from '../damage/attack-roll';
import { factorsOf } from '../damage/damage';
import { DEFAULT_DAMAGE_TYPE } from '../damage/definition';
import { damageTypeOf, weaponOf } from '../damage/weapon';
import { distance } from '../grid/grid';
import { covers } from '../grid/shapes';
import { courseOf } from '../movement/shove';
import { modificationsOf } from '../passives/modifiers';
import { isHeld } from '../statuses/endings';
import { statusOn } from '../statuses/modifiers';
import { saveBonus } from '../statuses/saving-throw';
import type { Outlook } from './outlook';
import { meanDamage } from './prowess';
import { statusWorth } from './status-worth';

/** A cure is certain where a blow is not, and a hurt that is stopped is one that needs no healing. */
const CURE_FACTOR = 1.6;

/** What some effects would do to one combatant, if they landed. */
export interface Forecast {
  damage: number;
  /** The worth of all else, to that combatant. */
  good: number;
}

export function chanceToHit(outlook: Outlook, user: Combatant, target: Combatant, blow: Blow): number {
  const { bonus, needed, edge } = attackTerms(outlook, outlook.judge, user, target, blow);
  const chance = Math.max(1, Math.min(19, 21 + bonus - needed)) / 20;
  return edge === 'advantage' ? chance * (2 - chance) : edge === 'disadvantage' ? chance * chance : chance;
}

/** `isNested` stops it from following an ability's abilities for ever. */
export function forecast(
  outlook: Outlook,
  occasion: Occasion,
  effects: readonly Effect[],
  on: CombatantEffect['on'],
  recipient: Combatant,
  isNested = false,
): Forecast {
  const sum = { damage: 0, good: 0 };
  for (const effect of effects) {
    if (!landsOn(effect, on) || !outlook.judge.allows(effect.if, occasion, { source: 'ability' })) continue;
    const share = shareAfterSave(outlook, effect, recipient);
    if (effect.type === 'attack' || effect.type === 'use-ability') {
      const { damage, good } = isNested
        ? { damage: 0, good: 0 }
        : forecastOfAction(outlook, occasion.bearer, effect, recipient);
      sum.damage += damage * share;
      sum.good += good * share;
    } else if (canLandOn(outlook, effect, recipient)) {
      sum.damage += damageOf(outlook, occasion, effect, recipient) * share;
      sum.good += goodOf(outlook, effect, recipient) * share;
    }
  }
  return sum;
}

function shareAfterSave({ content }: Outlook, effect: Effect, saver: Combatant): number {
  const { save } = effect;
  if (!save) return 1;
  const saves = Math.max(0, Math.min(20, 21 + saveBonus(content, saver, save) - save.difficulty)) / 20;
  return 1 - saves * (save.onSuccess === 'half' && hasAmount(effect) ? 0.5 : 1);
}

/** What an effect that is an action of its own comes to. */
export function innerActionOf(
  content: TacticsContent,
  user: Combatant,
  effect: EffectOf<'attack' | 'use-ability'>,
): { action: Action; blow: Blow } {
  const abilityId = effect.type === 'attack' ? undefined : effect.abilityId;
  const action = abilityId === undefined ? plainAttackOf(content, user) : content.abilities.get(abilityId);
  return { action, blow: blowOf(content, user, action, abilityId) };
}

function forecastOfAction(
  outlook: Outlook,
  user: Combatant,
  effect: EffectOf<'attack' | 'use-ability'>,
  target: Combatant,
): Forecast {
  const { content } = outlook;
  const { action, blow } = innerActionOf(content, user, effect);
  if (!isStanding(target) || distance(user.position, target.position) > action.range) {
    return { damage: 0, good: 0 };
  }
  const times = effect.type === 'attack' ? effect.times * (weaponOf(content, user).attacks ?? 1) : 1;
  const hits = times * (action.rollsToHit ? chanceToHit(outlook, user, target, blow) : 1);
  const { damage, good } = forecast(
    outlook,
    { bearer: user, target, blow },
    action.effects,
    'target',
    target,
    true,
  );
  // One that spreads from its user is meant for others.
  const isAround = action.target === 'self' && action.area && damage > 0;
  return isAround ? { damage: 0, good: damage } : { damage: damage * hits, good: good * hits };
}

function damageOf(
  outlook: Outlook,
  { bearer: dealer, blow }: Occasion,
  effect: CombatantEffect,
  target: Combatant,
): number {
  const { content, state, judge } = outlook;
  if (effect.type === 'push' || effect.type === 'pull') {
    const { path, obstacle } = courseOf(outlook, dealer.position, target, effect);
    const crash =
      obstacle && effect.collisionDice !== undefined ? meanOfDice(content.dice(effect.collisionDice)) : 0;
    const entered = state.zones.filter(
      (zone) => !target.zoneInstanceIds.includes(zone.id) && path.some(({ x, y }) => covers(zone, x, y)),
    );
    return entered.reduce(
      (sum, zone) => sum + 1.5 * outlook.harmOfZone(zone, target),
      outlook.harm(target, crash, DEFAULT_DAMAGE_TYPE),
    );
  }
  if (effect.type !== 'damage') return 0;
  const damageType = damageTypeOf(content, dealer, effect);
  const occasion = {
    bearer: dealer,
    target,
    blow: { isMelee: false, isCritical: false, ...blow, damageType },
  };
  let mean = meanDamage(content, dealer, effect);
  for (const { value } of modificationsOf(content, judge, occasion, ({ extraDamage }) => extraDamage)) {
    mean += meanOfDice(content.dice(value));
  }
  for (const { value } of modificationsOf(
    content,
    judge,
    occasion,
    ({ damageMultiplier }) => damageMultiplier,
  )) {
    mean *= value;
  }
  return outlook.harm(
    target,
    mean * productOf(factorsOf(content, { dealer }, target, damageType)),
    damageType,
  );
}

function goodOf(outlook: Outlook, effect: CombatantEffect, target: Combatant): number {
  const { content } = outlook;
  switch (effect.type) {
    case 'heal':
      return outlook.relief(target, meanOfDice(content.dice(effect.dice)));
    case 'shield': {
      const gain = Math.max(0, meanOfDice(content.dice(effect.dice)) - (target.shield ?? 0));
      return gain * outlook.weightOf(target) * (isPressed(outlook, target) ? 0.7 : 0.25);
    }
    case 'apply-status': {
      const { statusId, chance, duration } = effect;
      const status = content.statuses.get(statusId);
      if (statusOn(target, statusId) && status.stacking !== 'stack') return 0;
      return statusWorth(outlook, target, statusId, duration ?? status.duration) * chance;
    }
    case 'remove-status':
      return target.statuses
        .filter(
          (status) =>
            !isHeld(status) &&
            (status.statusId === effect.statusId ||
              content.statuses.get(status.statusId).category === effect.category),
        )
        .reduce(
          (sum, { statusId, stacks, remainingDuration }) =>
            sum - CURE_FACTOR * stacks * statusWorth(outlook, target, statusId, remainingDuration),
          0,
        );
    case 'revive':
      return (target.maxHealth * effect.healthPercent) / 100 + 3 * outlook.prowessOf(target).threat;
    case 'summon':
      return (effect.count * content.monsters.get(effect.monsterId).baseHealth) / 2;
    case 'transform': {
      const { baseHealth } = content.monsters.find(target.monsterId ?? '') ?? {};
      return baseHealth === undefined
        ? 0
        : ((content.monsters.get(effect.monsterId).baseHealth - baseHealth) * target.health) /
            target.maxHealth;
    }
    case 'change-resource': {
      const pool = target.resources.find(({ resourceId }) => resourceId === effect.resourceId);
      return pool ? Math.max(-pool.current, Math.min(effect.amount, pool.max - pool.current)) * 0.3 : 0;
    }
    case 'reset-cooldown':
      return isWaiting(target, effect.abilityId) ? 3 : 0;
    default:
      return 0;
  }
}

function isPressed({ state }: Outlook, combatant: Combatant): boolean {
  return state.combatants.some(
    (other) =>
      distance(other.position, combatant.position) <= 1 && isStanding(other) && !areAllies(other, combatant),
  );
}
