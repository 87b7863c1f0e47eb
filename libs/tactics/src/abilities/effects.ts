import { extended } from '@skald/engine/rules';
import type { Board } from '../battle/board';
import type { Fight } from '../battle/fight';
import { canBeRevived, isStanding } from '../battle/roster';
import type { Combatant } from '../battle/state';
import { scale } from '../damage/arithmetic';
import { inflict, rollDamage } from '../damage/damage';
import type { Factor } from '../damage/events';
import { drain, heal, revive, shield } from '../damage/healing';
import { damageDiceOf, damageTypeOf } from '../damage/weapon';
import { summonAround } from '../monsters/summoning';
import { transform } from '../monsters/transforming';
import { shove } from '../movement/shove';
import { modificationsOf } from '../passives/modifiers';
import { removeStatuses } from '../statuses/endings';
import { applyStatus } from '../statuses/statuses';
import { enterZones } from '../zones/presence';
import type { CombatantEffect, EffectOf } from './effect-definition';
import type { Impact } from './impact';
import { changeResource, makeReady } from './resources';

/** An effect that is not an action of its own. */
export type PlainEffect = Exclude<CombatantEffect, { type: 'attack' | 'use-ability' }>;

const SAVED: Factor = { source: 'save', multiplier: 0.5 };

export function canLandOn({ state }: Board, { type }: PlainEffect, recipient: Combatant): boolean {
  if (type === 'revive') return canBeRevived(state, recipient);
  // What the fallen leave behind may rise where they lie.
  return isStanding(recipient) || (type === 'summon' && canBeRevived(state, recipient));
}

/** Lands an effect on someone whom it can land on. Returns the damage that it dealt. */
export function landEffect(
  fight: Fight,
  impact: Impact,
  effect: PlainEffect,
  target: Combatant,
  isHalved = false,
): number {
  const { content } = fight;
  const { deed } = impact;
  const portion = (amount: number): number => Math.sign(amount) * scale(Math.abs(amount), isHalved ? 0.5 : 1);
  switch (effect.type) {
    case 'damage':
      return landDamage(fight, impact, effect, target, isHalved);
    case 'heal':
      heal(fight, deed, target, content.dice(effect.dice), isHalved);
      break;
    case 'shield':
      shield(fight, deed, target, content.dice(effect.dice), isHalved);
      break;
    case 'apply-status':
      applyStatus(fight, deed, target, effect);
      break;
    case 'remove-status':
      if (!fight.hasRoom()) break;
      removeStatuses(
        fight,
        target,
        'removed',
        ({ id, category }) => id === effect.statusId || category === effect.category,
      );
      break;
    case 'push':
    case 'pull':
      shove(fight, deed, target, { ...effect, cells: portion(effect.cells) });
      break;
    case 'revive':
      if (revive(fight, deed, target, effect.healthPercent)) enterZones(fight, target);
      break;
    case 'summon':
      summonAround(fight, deed.dealer, effect, impact.aimedAt ?? target.position);
      break;
    case 'transform':
      if (transform(fight, target, effect.monsterId)) enterZones(fight, target);
      break;
    case 'change-resource':
      changeResource(fight, deed, target, effect.resourceId, portion(effect.amount));
      break;
    case 'reset-cooldown':
      makeReady(fight, deed, target, effect.abilityId);
      break;
  }
  return 0;
}

function landDamage(
  fight: Fight,
  impact: Impact,
  effect: EffectOf<'damage'>,
  target: Combatant,
  isHalved: boolean,
): number {
  if (!fight.hasRoom()) return 0;
  const { content } = fight;
  const { deed, judge } = impact;
  const { dealer } = deed;
  const damageType = damageTypeOf(content, dealer, effect);
  const { isMelee = false, isCritical = false, abilityId } = impact.blow ?? {};
  const occasion = { bearer: dealer, target, blow: { isMelee, isCritical, damageType, abilityId } };

  // What someone does to itself is a price, which its own gifts do not raise.
  const isModified = target !== dealer;
  const extras =
    isModified && impact.takesExtraDamage
      ? modificationsOf(content, judge, occasion, ({ extraDamage }) => extraDamage)
      : [];
  if (extras.length > 0) impact.takesExtraDamage = false;
  const factors: Factor[] = (
    isModified ? modificationsOf(content, judge, occasion, ({ damageMultiplier }) => damageMultiplier) : []
  ).map(({ value: multiplier, ...feature }) => ({ ...feature, multiplier }));
  if (extras.length + factors.length > 0) fight.bound();
  if (isHalved) factors.push(SAVED);

  const cause =
    factors.length > 0 ? extended(deed, { factors: [...(deed.factors ?? []), ...factors] }) : deed;
  const dice = damageDiceOf(content, dealer, effect, isCritical && effect.on === 'target', extras);
  const damage = rollDamage(fight, cause, target, dice, damageType);
  if (extras.length > 0) damage.extraDamage = extras;
  inflict(fight, cause, target, damage, occasion.blow);
  if (effect.drain !== undefined && isStanding(dealer)) {
    drain(fight, deed, dealer, scale(damage.amount - (damage.overkill ?? 0), effect.drain));
  }
  return damage.amount;
}
