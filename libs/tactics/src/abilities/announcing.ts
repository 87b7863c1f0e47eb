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
    const data: EventData<'AbilityUsed'> = {
      actorId,
      abilityId: ability.id,
      cooldown: isEffect ? 0 : ability.cooldown,
    };
    if (target) data.targetId = target.id;
    if (ability.target === 'cell') data.position = center;
    if (isEffect) data.triggered = true;
    else addPrice(data, user, ability);
    fight.emit({ type: 'AbilityUsed', data });
  }
}

function addPrice(data: EventData<'AbilityUsed'>, user: Combatant, ability: AbilityDefinition): void {
  const { free, uses, recharge } = ability;
  const cost = costTo(user, ability);
  if (cost) data.cost = { ...cost };
  if (free) data.free = free;
  if (uses !== undefined) data.usesLeft = usesLeft(user, ability) - 1;
  if (recharge !== undefined) data.recharge = recharge;
}
