import { landEffect } from '../abilities/effects';
import { Impact } from '../abilities/impact';
import type { Deed } from '../abilities/impact';
import type { Plan } from '../abilities/plan';
import { costTo } from '../abilities/repertoire';
import { isWaiting, regainResource } from '../abilities/resources';
import type { Fight } from '../battle/fight';
import { isStanding } from '../battle/roster';
import type { Combatant } from '../battle/state';
import { scale } from '../damage/arithmetic';
import type { ComboBonus } from './bonus-definition';
import { effectOf } from './bonuses';

/** The bonuses that follow the finishing ability, in their listed order. */
export function grantBonuses(fight: Fight, plan: Plan, hit: readonly Combatant[]): void {
  const { user } = plan;
  const missed = plan.reached.filter((target) => !hit.includes(target));
  for (const { comboId, bonus, candidates } of plan.bonuses) {
    const effect = effectOf(bonus);
    const deed: Deed = {
      source: 'combo',
      sourceId: comboId,
      actorId: user.id,
      teamId: user.teamId,
      dealer: user,
    };
    for (const target of candidates) {
      if (effect && isStanding(target) && !missed.includes(target)) {
        landEffect(fight, new Impact(fight, deed, target, undefined), effect, target);
      }
    }
    if (bonus.effectType === 'ResetCooldown') resetCooldown(fight, user, comboId, bonus);
    if (bonus.effectType === 'RefundResource') refund(fight, plan, comboId, bonus);
  }
}

function resetCooldown(
  fight: Fight,
  user: Combatant,
  comboId: string,
  { value: abilityId = '' }: ComboBonus,
): void {
  if (isWaiting(user, abilityId)) {
    fight.emit({ type: 'CooldownReset', data: { actorId: user.id, abilityId, comboId } });
  }
}

function refund(
  fight: Fight,
  { user, ability }: Plan,
  comboId: string,
  { value = '100%' }: ComboBonus,
): void {
  const cost = ability && costTo(user, ability);
  if (!cost) return;
  const amount = value.endsWith('%') ? scale(cost.amount, Number(value.slice(0, -1)) / 100) : Number(value);
  regainResource(fight, user, cost.resourceId, amount, comboId);
}
