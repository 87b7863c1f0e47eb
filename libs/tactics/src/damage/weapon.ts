import { diceExpression, repeatedTerms } from '@skald/engine/rules';
import type { DiceExpression } from '@skald/engine/rules';
import type { EffectOf } from '../abilities/effect-definition';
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
  readonly toHit?: number | undefined;
  readonly attacks?: number | undefined;
}

const UNARMED: Weapon = { damageDice: UNARMED_DICE, damageType: DEFAULT_DAMAGE_TYPE, range: 1 };

export function weaponOf(content: TacticsContent, { monsterId, equipment }: Combatant): Weapon {
  if (monsterId !== null) return content.monsters.get(monsterId);
  return equipment.weapon === undefined ? UNARMED : content.items.get(equipment.weapon);
}

export function weaponDiceOf(content: TacticsContent, user: Combatant): DiceExpression {
  return content.dice(weaponOf(content, user).damageDice ?? UNARMED_DICE);
}

/** What is added to a weapon's dice. */
export function weaponBonusParts(
  content: TacticsContent,
  user: Combatant,
): { might: number; attack: number } {
  return {
    might: user.might + statChange(content, user, 'might'),
    attack: Math.floor(currentAttack(content, user) / 2),
  };
}

export function damageTypeOf(
  content: TacticsContent,
  user: Combatant,
  { damageType, addsWeapon }: EffectOf<'damage'>,
): string {
  return damageType ?? (addsWeapon ? weaponOf(content, user).damageType : DEFAULT_DAMAGE_TYPE);
}

/** What a damage effect rolls in this user's hands. A critical hit doubles the dice and not the modifier. */
export function damageDiceOf(
  content: TacticsContent,
  user: Combatant,
  effect: EffectOf<'damage'>,
  isCritical: boolean,
  extras: readonly { readonly value: string }[] = [],
): DiceExpression {
  const own = content.dice(effect.dice ?? '0');
  if (!effect.addsWeapon && !isCritical && extras.length === 0) return own;
  let { terms, modifier } = own;
  if (effect.addsWeapon) {
    const weapon = weaponDiceOf(content, user);
    const { might, attack } = weaponBonusParts(content, user);
    terms = terms.length === 0 ? weapon.terms : [...weapon.terms, ...terms];
    modifier += weapon.modifier + might + attack;
  }
  for (const { value } of extras) {
    const extra = content.dice(value);
    terms = [...terms, ...extra.terms];
    modifier += extra.modifier;
  }
  return diceExpression(isCritical ? repeatedTerms(terms, 2) : terms, modifier);
}
