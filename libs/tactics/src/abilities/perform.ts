import { extended } from '@skald/engine/rules';
import type { Fight } from '../battle/fight';
import { isStanding } from '../battle/roster';
import type { Combatant } from '../battle/state';
import { multipliersOf } from '../combos/bonuses';
import { grantBonuses } from '../combos/granting';
import { announceCompleted, recordProgress } from '../combos/progress';
import type { Blow } from '../conditions/conditions';
import { rollToHit } from '../damage/attack-roll';
import { weaponOf } from '../damage/weapon';
import { envenom } from '../monsters/trait-effects';
import { leap } from '../movement/leap';
import { removeStatuses } from '../statuses/endings';
import { raise } from '../triggers/raising';
import { createZone } from '../zones/lifetime';
import { announce } from './announcing';
import { blowOf, blowOn } from './blow';
import { landsOn } from './effect-definition';
import type { CombatantEffect, Effect } from './effect-definition';
import { canLandOn, landEffect } from './effects';
import { Impact } from './impact';
import type { Deed } from './impact';
import { planAsEffect } from './plan';
import type { Delivery, Plan } from './plan';
import { isAttack } from './targeting';

/** Plays out an attack, an ability or the use of an item. Returns those whom it reached and did not miss. */
export function perform(fight: Fight, plan: Plan, outerAbilityIds: readonly string[] = []): Combatant[] {
  const { user, steps } = plan;
  announce(fight, plan);
  const deed = deedOf(plan, outerAbilityIds);
  if (!leapFirst(fight, plan, deed)) return [];

  announceCompleted(fight, user, steps);
  if (steps.some(({ next }) => !next)) {
    const target = plan.target === user ? undefined : plan.target;
    raise(fight, [{ when: 'completes-combo', bearer: user, target, blow: blowIn(fight, plan, deed) }]);
  }
  const hit = landEffects(fight, plan, deed);
  if (steps.length > 0) {
    grantBonuses(fight, plan, hit);
    recordProgress(fight, user, steps, hit);
  }
  return hit;
}

function deedOf({ user, ability, itemId, steps, isEffect }: Plan, outerAbilityIds: readonly string[]): Deed {
  return {
    source: ability ? 'ability' : itemId === undefined ? 'attack' : 'item',
    sourceId: ability?.id ?? itemId,
    actorId: user.id,
    teamId: user.teamId,
    dealer: user,
    factors: multipliersOf(steps),
    isFree: isEffect || ability?.free,
    outerAbilityIds: ability ? [...outerAbilityIds, ability.id] : outerAbilityIds,
    saves: [],
  };
}

/** A trigger's own effects are no blow: they are not melee, and modifiers add no dice to them. */
function blowIn({ content }: Fight, { user, action }: Delivery, deed: Deed): Blow | undefined {
  if (deed.raisedBy) return undefined;
  return blowOf(content, user, action, deed.source === 'ability' ? deed.sourceId : undefined);
}

/** Leaps, if there is a leap. False when that is the end of the user. */
export function leapFirst(fight: Fight, delivery: Delivery, deed: Deed): boolean {
  const { user, target, landing, action } = delivery;
  if (!landing) return true;
  const impact = new Impact(fight, deed, target, blowIn(fight, delivery, deed));
  const isStopped = action.effects.some(
    (effect) => effect.type === 'move-user' && impact.extentOf(effect, target) === 'none',
  );
  if (!isStopped) leap(fight, user, landing);
  return isStanding(user);
}

/** Lands effects on each target, then on the board, then on the user. Returns those whom they reached and did not miss. */
export function landEffects(fight: Fight, delivery: Delivery, deed: Deed): Combatant[] {
  const { user, action, target, center } = delivery;
  const blow = blowIn(fight, delivery, deed);
  const attacks = deed.source === 'attack' ? (weaponOf(fight.content, user).attacks ?? 1) : 1;
  if (attacks > 1) fight.bound();
  const struck: Impact[] = [];
  const hit = delivery.reached.filter((reached) => {
    let isHit = false;
    for (let made = 0; made === 0 || (made < attacks && isStanding(reached)); made++) {
      const impact = new Impact(fight, deed, reached, blow && blowOn(blow, user.position, reached));
      struck.push(impact);
      if (strike(fight, delivery, impact, reached)) isHit = true;
    }
    return isHit;
  });

  for (const effect of action.effects) {
    if (effect.type !== 'create-zone') continue;
    const impact = struck.find((made) => made.target === target) ?? new Impact(fight, deed, target, blow);
    if (impact.extentOf(effect, target && isStanding(target) ? target : undefined) === 'none') continue;
    createZone(fight, user, effect.zoneId, center, delivery.direction);
  }
  if (user.statuses.length > 0 && !deed.raisedBy && isAttack(fight.content, action)) {
    removeStatuses(fight, user, 'attacked', ({ endsOnAttack }) => endsOnAttack);
  }
  if (action.effects.some((effect) => landsOn(effect, 'self'))) {
    const best = struck.find((made) => made.blow?.isCritical)?.blow ?? blow;
    const impact = new Impact(fight, extended(deed, { factors: [] }), target, best);
    if (action.target === 'cell') impact.aimedAt = center;
    landOn(fight, impact, action.effects, 'self', user);
  }
  return hit;
}

/** Returns false for a miss. */
function strike(fight: Fight, { user, action }: Delivery, impact: Impact, target: Combatant): boolean {
  if (!fight.hasRoom()) return false;
  const { blow, judge, deed } = impact;
  const isRolled = action.rollsToHit && target !== user && isStanding(target);
  if (isRolled && blow) {
    const outcome = rollToHit(fight, judge, user, target, blow, deed.isFree ?? false);
    if (outcome === 'miss') return false;
    if (outcome === 'critical') impact.blow = { ...blow, isCritical: true };
  }
  const dealt = landOn(fight, impact, action.effects, 'target', target);
  if (isRolled && dealt > 0 && isStanding(target)) envenom(fight, user, target);
  return true;
}

/** Returns the damage that the effects dealt themselves. */
function landOn(
  fight: Fight,
  impact: Impact,
  effects: readonly Effect[],
  on: CombatantEffect['on'],
  recipient: Combatant,
): number {
  let dealt = 0;
  for (const effect of effects) {
    if (!landsOn(effect, on)) continue;
    if (effect.type === 'attack' || effect.type === 'use-ability') {
      actAgain(fight, impact, effect, recipient);
    } else if (canLandOn(fight, effect, recipient)) {
      const extent = impact.extentOf(effect, recipient);
      if (extent !== 'none') dealt += landEffect(fight, impact, effect, recipient, extent === 'half');
    }
  }
  return dealt;
}

/** An effect that is an attack or an ability of its own. */
function actAgain(
  fight: Fight,
  impact: Impact,
  effect: Extract<Effect, { type: 'attack' | 'use-ability' }>,
  recipient: Combatant,
): void {
  const { dealer, outerAbilityIds = [], raisedBy } = impact.deed;
  if (effect.type === 'use-ability' && outerAbilityIds.includes(effect.abilityId)) return;
  const isLastAct = raisedBy !== undefined && !isStanding(dealer);
  const times = effect.type === 'attack' ? effect.times : 1;
  for (let made = 0; made < times && (isStanding(dealer) || isLastAct); made++) {
    const plan = planAsEffect(fight, dealer, effect, recipient);
    if (!plan || !fight.hasRoomToChain() || impact.extentOf(effect, recipient) === 'none') return;
    perform(fight, plan, outerAbilityIds);
  }
}
