import type { Action } from '../abilities/definition';
import { hasLeap } from '../abilities/effect-definition';
import type { Effect } from '../abilities/effect-definition';
import { canLandOn } from '../abilities/effects';
import type { Deed } from '../abilities/impact';
import { landEffects, leapFirst } from '../abilities/perform';
import { planAsEffect } from '../abilities/plan';
import type { Delivery } from '../abilities/plan';
import { reachedBy } from '../abilities/targeting';
import type { Board } from '../battle/board';
import type { Fight } from '../battle/fight';
import { isRefusal } from '../battle/refusals';
import { isStanding } from '../battle/roster';
import { directionTo } from '../grid/shapes';
import { landingCell } from '../movement/leap';
import { refreshAuras } from '../passives/auras';
import { endSourcelessStatuses } from '../statuses/endings';
import type { Raised } from './chain';
import { isAvailable, nextUse } from './raising';

/** Fires what has been raised, and what that raises in its turn. The chain stays open. */
export function fireTriggers(fight: Fight): void {
  const { chain } = fight;
  refreshStatuses(fight);
  for (let raised = chain.next(); raised && fight.hasRoomToChain(); raised = chain.next()) {
    if (fire(fight, raised)) refreshStatuses(fight);
  }
}

function refreshStatuses(fight: Fight): void {
  if (fight.areStatusesFresh) return;
  // Set first, so that what these two change is looked at again the next time.
  fight.areStatusesFresh = true;
  endSourcelessStatuses(fight);
  refreshAuras(fight);
}

/** Follows each action, tick and step. */
export function endChain(fight: Fight): void {
  fireTriggers(fight);
  fight.chain.end();
}

/** False when it has lost its chance since it was raised. */
function fire(fight: Fight, raised: Raised): boolean {
  const { bearer, target, feature, trigger, index } = raised;
  if (!(isStanding(bearer) || trigger.when === 'is-defeated') || !isAvailable(fight, bearer, raised)) {
    return false;
  }
  const delivery = deliveryOf(fight, raised);
  // A reaction is not wasted on someone who is gone, or out of reach.
  if (!trigger.effects.some((effect) => hasRecipient(fight, delivery, effect))) return false;
  fight.chain.markFired(raised);

  const { source, sourceId } = feature;
  const used = nextUse(fight.state, bearer, raised);
  fight.emit({
    type: 'TriggerFired',
    data: {
      actorId: bearer.id,
      source,
      sourceId,
      index,
      when: trigger.when,
      ...(target && { targetId: target.id }),
      ...(trigger.reaction && { reaction: true as const }),
      ...(used && { used }),
    },
  });
  // What a curse does to its bearer is the doing of whoever laid it.
  const isOnItself = delivery.reached.every((other) => other === bearer);
  const { actorId, teamId } =
    raised.status && isOnItself ? raised.status : { actorId: bearer.id, teamId: bearer.teamId };
  const deed: Deed = {
    source,
    sourceId,
    actorId,
    teamId,
    dealer: bearer,
    isFree: true,
    raisedBy: raised,
    saves: [],
  };
  if (leapFirst(fight, delivery, deed)) landEffects(fight, delivery, deed);
  return true;
}

function deliveryOf(board: Board, { bearer: user, target, trigger: { area, effects } }: Raised): Delivery {
  const action: Action = { target: 'self', range: 1, area, rollsToHit: false, effects };
  const center = area || !target ? user.position : target.position;
  const direction = directionTo(user.position, target?.position ?? center);
  const leaps = target && isStanding(user) && hasLeap(effects);
  const landing = leaps ? landingCell(board, user, target, center) : undefined;
  return {
    user,
    action,
    target,
    center,
    direction,
    landing: isRefusal(landing) ? undefined : landing,
    reached: area
      ? reachedBy(board, user, action, { target: undefined, center }, direction)
      : target
        ? [target]
        : [],
  };
}

function hasRecipient(board: Board, { user, reached, landing }: Delivery, effect: Effect): boolean {
  if (effect.type === 'create-zone') return true;
  if (effect.type === 'move-user') return landing !== undefined;
  return (effect.on === 'self' ? [user] : reached).some((recipient) =>
    effect.type === 'attack' || effect.type === 'use-ability'
      ? planAsEffect(board, user, effect, recipient) !== undefined
      : canLandOn(board, effect, recipient),
  );
}
