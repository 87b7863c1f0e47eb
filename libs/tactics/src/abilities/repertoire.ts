import { plural, Refusal } from '@skald/engine/rules';
import type { Board } from '../battle/board';
import { isRefusal } from '../battle/refusals';
import type { TacticsRefusal } from '../battle/refusals';
import type { Combatant } from '../battle/state';
import type { TacticsContent } from '../content/content';
import { weaponOf } from '../damage/weapon';
import { knownAbilityIds } from '../passives/features';
import { INNATE_HEALING } from './definition';
import type { AbilityDefinition, Action } from './definition';
import type { Effect } from './effect-definition';

const WEAPON_DAMAGE: Effect[] = [{ type: 'damage', on: 'target', addsWeapon: true }];

export function plainAttackOf(content: TacticsContent, user: Combatant): Action {
  return { target: 'enemy', range: weaponOf(content, user).range, rollsToHit: true, effects: WEAPON_DAMAGE };
}

/** For an id among the user's `abilityIds`. */
export function abilityOf(
  content: TacticsContent,
  { monsterId }: Combatant,
  abilityId: string,
): AbilityDefinition {
  if (abilityId !== INNATE_HEALING || monsterId === null) return content.abilities.get(abilityId);
  return {
    id: INNATE_HEALING,
    name: 'Healing',
    description: 'Heals itself or an ally beside it.',
    target: 'ally',
    range: 1,
    rollsToHit: false,
    cooldown: 0,
    effects: [{ type: 'heal', on: 'target', dice: String(content.monsters.get(monsterId).healAmount ?? 0) }],
  };
}

export function costTo(user: Combatant, { cost }: AbilityDefinition): AbilityDefinition['cost'] {
  return user.kind === 'hero' ? cost : undefined;
}

export function usesLeft(user: Combatant, { id, uses = Infinity }: AbilityDefinition): number {
  return user.usesLeft?.find(({ abilityId }) => abilityId === id)?.left ?? uses;
}

/** The ability, if the user knows it and can use it now, given an action to spend. */
export function readyAbility(
  { state, content }: Board,
  user: Combatant,
  abilityId: string,
): AbilityDefinition | TacticsRefusal {
  if (!user.abilityIds.includes(abilityId) && !knownAbilityIds(content, user).includes(abilityId)) {
    const defined = content.abilities.lookUp(abilityId, 'unknown-ability');
    return isRefusal(defined)
      ? defined
      : new Refusal('ability-not-known', `${user.id} does not know ${abilityId}`);
  }
  const cooldown = user.cooldowns.find((running) => running.abilityId === abilityId);
  if (cooldown) {
    return new Refusal(
      'on-cooldown',
      `${abilityId} is on cooldown for ${plural(cooldown.remaining, 'more turn')}`,
    );
  }
  const ability = abilityOf(content, user, abilityId);
  if (usesLeft(user, ability) === 0) {
    return new Refusal('no-uses-left', `${abilityId} has no use left in this battle`);
  }
  if (state.freeAbilityIds?.includes(abilityId)) {
    return new Refusal('no-uses-left', `${abilityId} has been used in this turn`);
  }
  if (user.rechargingIds?.includes(abilityId)) {
    return new Refusal('recharging', `${abilityId} has not recharged`);
  }
  const cost = costTo(user, ability);
  const held = user.resources.find(({ resourceId }) => resourceId === cost?.resourceId)?.current ?? 0;
  if (!cost || cost.amount <= held) return ability;
  return new Refusal(
    'not-enough-resource',
    `${abilityId} costs ${cost.amount} ${cost.resourceId}, and ${user.id} has ${held}`,
  );
}

/** What using the item does, if the user carries it. */
export function readyItem(content: TacticsContent, user: Combatant, itemId: string): Action | TacticsRefusal {
  if (!user.items.some((stack) => stack.itemId === itemId)) {
    const defined = content.items.lookUp(itemId, 'unknown-item');
    return isRefusal(defined) ? defined : new Refusal('item-not-held', `${user.id} carries no ${itemId}`);
  }
  return (
    content.items.find(itemId)?.use ?? new Refusal('item-not-usable', `${itemId} does nothing when used`)
  );
}
