import { extended } from '@skald/engine/rules';
import type { Combatant } from '../battle/state';
import type { Blow } from '../conditions/conditions';
import type { TacticsContent } from '../content/content';
import { damageTypeOf } from '../damage/weapon';
import { distance } from '../grid/grid';
import type { Cell } from '../grid/grid';
import type { Action } from './definition';
import { hasLeap } from './effect-definition';

/** An action as conditions ask about it, before any roll. */
export function blowOf(
  content: TacticsContent,
  user: Combatant,
  { range, effects }: Action,
  abilityId?: string,
): Blow {
  const damage = effects.find((effect) => effect.type === 'damage');
  return {
    isMelee: range === 1 || hasLeap(effects),
    isCritical: false,
    damageType: damage && damageTypeOf(content, user, damage),
    abilityId,
  };
}

/** A breath or a blast is melee only to those beside its user. */
export function blowOn(blow: Blow, from: Cell, target: Combatant): Blow {
  return blow.isMelee && distance(from, target.position) > 1
    ? extended(blow, { isMelee: false, isFromGround: true })
    : blow;
}
