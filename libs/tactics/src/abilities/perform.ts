import type { Fight } from '../battle/fight';
import { characterField, isStanding } from '../battle/roster';
import type { Combatant } from '../battle/state';
import { multipliersOf } from '../combos/bonuses';
import { grantBonuses } from '../combos/granting';
import { announceCompleted, recordProgress } from '../combos/progress';
import { rollToHit } from '../damage/attack-roll';
import { envenom } from '../monsters/trait-effects';
import { leap } from '../movement/leap';
import { removeStatuses } from '../statuses/statuses';
import { createZone } from '../zones/lifetime';
import { landsOn } from './effect-definition';
import { landEffect } from './effects';
import type { Deed } from './effects';
import type { Plan } from './plan';
import { costTo } from './repertoire';
import { isHostile } from './targeting';

/** Plays out an attack, an ability or the use of an item. Returns those whom it reached and did not miss. */
export function perform(fight: Fight, plan: Plan): Combatant[] {
  const { user, action } = plan;
  announce(fight, plan);
  if (plan.landing) leap(fight, user, plan.landing);
  if (!isStanding(user)) return [];

  announceCompleted(fight, user, plan.steps);
  const deed = deedOf(plan);
  const hit = plan.reached.filter((target) => strike(fight, plan, deed, target));
  for (const effect of action.effects) {
    if (effect.type === 'create-zone') createZone(fight, user, effect.zoneId, plan.center, plan.direction);
  }
  if (isHostile(fight.content, action)) {
    removeStatuses(fight, user, 'attacked', ({ endsOnAttack }) => endsOnAttack);
  }
  for (const effect of action.effects) {
    if (landsOn(effect, 'self') && isStanding(user)) {
      landEffect(fight, { ...deed, factors: [] }, effect, user);
    }
  }
  if (plan.steps.length > 0) {
    grantBonuses(fight, plan, hit);
    recordProgress(fight, user, plan.steps, hit);
  }
  return hit;
}

function announce(fight: Fight, { user, ability, itemId, target, center }: Plan): void {
  const actorId = user.id;
  if (itemId !== undefined) {
    fight.emit({
      type: 'ItemUsed',
      data: { actorId, ...characterField(user), itemId, targetId: (target ?? user).id },
    });
  } else if (ability) {
    const cost = costTo(user, ability);
    fight.emit({
      type: 'AbilityUsed',
      data: {
        actorId,
        abilityId: ability.id,
        ...(target && { targetId: target.id }),
        ...(ability.target === 'cell' && { position: center }),
        ...(cost && { cost: { ...cost } }),
        cooldown: ability.cooldown,
      },
    });
  }
}

function deedOf({ user, ability, itemId, steps }: Plan): Deed {
  const { id: actorId, teamId } = user;
  if (ability) {
    return {
      source: 'ability',
      sourceId: ability.id,
      actorId,
      teamId,
      dealer: user,
      factors: multipliersOf(steps),
    };
  }
  return {
    source: itemId === undefined ? 'attack' : 'item',
    sourceId: itemId,
    actorId,
    teamId,
    dealer: user,
  };
}

/** Returns false for a miss. */
function strike(fight: Fight, { user, action, isMelee }: Plan, deed: Deed, target: Combatant): boolean {
  if (!fight.hasRoom()) return false;
  const isRolled = action.rollsToHit && target !== user;
  const outcome = isRolled ? rollToHit(fight, user, target, isMelee) : 'hit';
  if (outcome === 'miss') return false;
  let dealt = 0;
  for (const effect of action.effects) {
    if (landsOn(effect, 'target') && isStanding(target)) {
      dealt += landEffect(fight, deed, effect, target, outcome === 'critical');
    }
  }
  if (isRolled && dealt > 0 && isStanding(target)) envenom(fight, user, target);
  return true;
}
