import { diceExpression } from '@skald/engine/rules';
import type { DiceExpression } from '@skald/engine/rules';
import type { DamageEffect } from '../abilities/effect-definition';
import type { Combatant } from '../battle/state';
import type { TacticsContent } from '../content/content';
import { currentAttack, statChange } from '../statuses/modifiers';
import { DEFAULT_DAMAGE_TYPE } from './definition';

const UNARMED_DICE = '1d4';

/** A hero's weapon, or a monster itself. */
export interface Weapon {
  readonly damageDice?: string | undefined;
  readonly damageType: string;
  readonly range: number;
}

const UNARMED: Weapon = { damageDice: UNARMED_DICE, damageType: DEFAULT_DAMAGE_TYPE, range: 1 };

export function weaponOf(content: TacticsContent, { monsterId, equipment }: Combatant): Weapon {
  if (monsterId !== null) return content.monsters.get(monsterId);
  return equipment.weapon === undefined ? UNARMED : content.items.get(equipment.weapon);
}

export function damageTypeOf(
  content: TacticsContent,
  user: Combatant,
  { damageType, addsWeapon }: DamageEffect,
): string {
  return damageType ?? (addsWeapon ? weaponOf(content, user).damageType : DEFAULT_DAMAGE_TYPE);
}

/** What a damage effect rolls in this user's hands. A critical hit doubles the dice and not the modifier. */
export function damageDiceOf(
  content: TacticsContent,
  user: Combatant,
  effect: DamageEffect,
  isCritical: boolean,
): DiceExpression {
  const own = content.dice(effect.dice ?? '0');
  if (!effect.addsWeapon && !isCritical) return own;
  let { terms, modifier } = own;
  if (effect.addsWeapon) {
    const weapon = content.dice(weaponOf(content, user).damageDice ?? UNARMED_DICE);
    const might = user.might + statChange(content, user, 'might');
    terms = terms.length === 0 ? weapon.terms : [...weapon.terms, ...terms];
    modifier += weapon.modifier + might + Math.floor(currentAttack(content, user) / 2);
  }
  return diceExpression(
    isCritical ? terms.map((term) => ({ ...term, count: term.count * 2 })) : terms,
    modifier,
  );
}
