import type { EventData } from '../battle/events';
import type { Fight } from '../battle/fight';
import { characterField } from '../battle/roster';
import type { Combatant } from '../battle/state';
import type { AbilityDefinition } from './definition';
import type { Plan } from './plan';
import { costTo, usesLeft } from './repertoire';

/** Tells of the use of an ability or an item, which is what pays for it. */
export function announce(fight: Fight, { user, ability, itemId, target, center, isEffect }: Plan): void {
  const actorId = user.id;
  if (itemId !== undefined) {
    fight.emit({
      type: 'ItemUsed',
      data: { actorId, ...characterField(user), itemId, targetId: (target ?? user).id },
    });
  } else if (ability) {
    fight.emit({
      type: 'AbilityUsed',
      data: {
        actorId,
        abilityId: ability.id,
        ...(target && { targetId: target.id }),
        ...(ability.target === 'cell' && { position: center }),
        ...(isEffect ? { cooldown: 0, triggered: true as const } : priceOf(user, ability)),
      },
    });
  }
}

function priceOf(
  user: Combatant,
  ability: AbilityDefinition,
): Omit<EventData<'AbilityUsed'>, 'actorId' | 'abilityId'> {
  const { cooldown, free, uses, recharge } = ability;
  const cost = costTo(user, ability);
  return {
    ...(cost && { cost: { ...cost } }),
    cooldown,
    ...(free && { free }),
    ...(uses !== undefined && { usesLeft: usesLeft(user, ability) - 1 }),
    ...(recharge !== undefined && { recharge }),
  };
}
