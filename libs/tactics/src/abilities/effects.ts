import type { Fight } from '../battle/fight';
import type { Combatant } from '../battle/state';
import type { Cause } from '../damage/cause';
import { dealDamage, heal } from '../damage/damage';
import { damageDiceOf, damageTypeOf } from '../damage/weapon';
import { applyStatus, removeStatuses } from '../statuses/statuses';
import type { CombatantEffect } from './effect-definition';

/** The cause of something that a combatant does itself. */
export type Deed = Cause & { readonly dealer: Combatant };

/** Lands one effect on someone who is standing. Returns the damage that it dealt. */
export function landEffect(
  fight: Fight,
  deed: Deed,
  effect: CombatantEffect,
  target: Combatant,
  isCritical = false,
): number {
  const { content } = fight;
  switch (effect.type) {
    case 'damage': {
      const dice = damageDiceOf(content, deed.dealer, effect, isCritical);
      return dealDamage(fight, deed, target, dice, damageTypeOf(content, deed.dealer, effect));
    }
    case 'heal':
      heal(fight, deed, target, content.dice(effect.dice));
      return 0;
    case 'apply-status':
      applyStatus(fight, deed, target, effect);
      return 0;
    case 'remove-status':
      if (!fight.hasRoom()) return 0;
      removeStatuses(
        fight,
        target,
        'removed',
        ({ id, category }) => id === effect.statusId || category === effect.category,
      );
      return 0;
  }
}
