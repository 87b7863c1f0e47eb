import { meanOfDice } from '@skald/engine/rules';
import type { Action } from '../abilities/definition';
import { hasLeap } from '../abilities/effect-definition';
import type { EffectOf } from '../abilities/effect-definition';
import { abilityOf, plainAttackOf } from '../abilities/repertoire';
import type { Combatant } from '../battle/state';
import type { TacticsContent } from '../content/content';
import { weaponBonusParts, weaponDiceOf, weaponOf } from '../damage/weapon';
import { knownAbilityIds } from '../passives/features';

const USUAL_HIT_CHANCE = 0.65;

/** What a combatant can do in a turn, at a glance. */
export interface Prowess {
  /** The damage that it can keep up. */
  readonly threat: number;
  /** From how far it does that. */
  readonly range: number;
}

export function prowessOf(content: TacticsContent, combatant: Combatant): Prowess {
  const { range: weaponRange, attacks = 1 } = weaponOf(content, combatant);
  const plain = meanOfAction(content, combatant, plainAttackOf(content, combatant)) * attacks;
  let best = { threat: plain, range: weaponRange };
  for (const id of knownAbilityIds(content, combatant)) {
    const ability = abilityOf(content, combatant, id);
    if (ability.target !== 'enemy' && !ability.area) continue;
    const turnsBetween =
      ability.cooldown + (ability.recharge ?? 1) - 1 + (ability.uses === undefined ? 0 : 5);
    const threat = plain + (meanOfAction(content, combatant, ability) - plain) / (1 + turnsBetween);
    // An ability that it has only now and then does not decide where it likes to stand.
    const isStaple = turnsBetween === 0 && !hasLeap(ability.effects);
    if (threat > best.threat) best = { threat, range: best.range };
    if (isStaple && threat > plain) best.range = Math.max(best.range, ability.range);
  }
  return best;
}

function meanOfAction(content: TacticsContent, user: Combatant, { effects, rollsToHit }: Action): number {
  let mean = 0;
  for (const effect of effects) {
    if (effect.type === 'damage' && effect.on === 'target') mean += meanDamage(content, user, effect);
    if (effect.type === 'attack') {
      mean += effect.times * meanOfAction(content, user, plainAttackOf(content, user));
    }
  }
  return rollsToHit ? mean * USUAL_HIT_CHANCE : mean;
}

export function meanDamage(
  content: TacticsContent,
  user: Combatant,
  { dice, addsWeapon }: EffectOf<'damage'>,
): number {
  const own = dice === undefined ? 0 : meanOfDice(content.dice(dice));
  if (!addsWeapon) return own;
  const { might, attack } = weaponBonusParts(content, user);
  return own + meanOfDice(weaponDiceOf(content, user)) + might + attack;
}
