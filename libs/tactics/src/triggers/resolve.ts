import { resolveEffects } from '../abilities/effect-definition';
import type { CombatantEffect } from '../abilities/effect-definition';
import { resolveIf } from '../conditions/definition';
import type { Condition } from '../conditions/definition';
import type { References } from '../content/references';
import { MOMENTS_OF_BLOWS } from './definition';
import type { Moment, Trigger } from './definition';

/** The moments whose target is the bearer. */
const OWN_MOMENTS: readonly Moment[] = ['battle-start', 'round-start', 'turn-start', 'turn-end'];

/** Resolves what a trigger names, and warns of what in it cannot do as its writer meant. */
export function resolveTrigger(trigger: Trigger, references: References): Trigger {
  const { when, range, reaction, effects } = trigger;
  if (range !== undefined && !when.endsWith('-reach')) {
    references.at('range').warn(`does nothing for ${when}; ask for "within" in its "if"`);
  }
  if (reaction && when === 'is-defeated') {
    references.at('reaction').warn('never fires, since the fallen cannot act');
  }
  const checkIf = (condition: Condition | undefined, place: References): void => {
    if (!MOMENTS_OF_BLOWS.includes(when) && asksOfABlow(condition)) {
      place.at('if').warn(`never holds: it asks about a blow, and ${when} has none`);
    }
  };
  checkIf(trigger.if, references);
  for (const [i, effect] of effects.entries()) {
    checkIf(effect.if, references.at('effects', i));
    if (!('on' in effect)) continue;
    const isRevived = effects
      .slice(0, i)
      .some((earlier) => earlier.type === 'revive' && earlier.on === effect.on);
    const fault = misdirectionOf(trigger, effect, isRevived);
    if (fault) references.at('effects', i).warn(fault);
  }
  return { ...resolveIf(trigger, references), effects: resolveEffects(effects, references.at('effects')) };
}

function asksOfABlow({ melee, critical, damageType, abilityId }: Condition = {}): boolean {
  return (melee ?? critical ?? damageType ?? abilityId) !== undefined;
}

function misdirectionOf(
  { when, area }: Trigger,
  { type, on }: CombatantEffect,
  isRevived: boolean,
): string | undefined {
  if (on === 'target' && area) return undefined;
  const isOnFallen = when === (on === 'self' ? 'is-defeated' : 'ally-defeated');
  if (isOnFallen && !isRevived && !['revive', 'summon', 'use-ability'].includes(type)) {
    return `does nothing to the fallen; put a revive before it${on === 'self' ? '' : ', or give it "on": "self"'}`;
  }
  if (on === 'self') return undefined;
  if (OWN_MOMENTS.includes(when)) {
    return type === 'attack'
      ? `does nothing, since the target of ${when} is the bearer; give the trigger an area`
      : undefined;
  }
  const isGift = type === 'heal' || type === 'shield';
  return isGift && when.startsWith('is-')
    ? 'goes to the attacker; for the bearer, give it "on": "self"'
    : undefined;
}
