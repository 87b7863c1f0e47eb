import { extended } from '@skald/engine/rules';
import type { Fight } from '../battle/fight';
import type { Combatant } from '../battle/state';
import { attribution } from '../damage/cause';
import type { Cause } from '../damage/cause';

export function refillResources(fight: Fight, hero: Combatant): void {
  for (const { resourceId, current, max } of hero.resources) {
    if (current === max || hero.classId === null) continue;
    const pool = fight.content.classes.get(hero.classId).resources.find(({ id }) => id === resourceId);
    regainResource(fight, hero, resourceId, pool?.refill ?? 0);
  }
}

export function regainResource(
  fight: Fight,
  hero: Combatant,
  resourceId: string,
  offered: number,
  comboId?: string,
): void {
  const pool = hero.resources.find((held) => held.resourceId === resourceId);
  const amount = pool ? Math.min(offered, pool.max - pool.current) : 0;
  if (!pool || amount === 0) return;
  fight.emit({
    type: 'ResourceRegained',
    data: {
      actorId: hero.id,
      resourceId,
      amount,
      current: pool.current + amount,
      ...(comboId !== undefined && { comboId }),
    },
  });
}

export function changeResource(
  fight: Fight,
  cause: Cause,
  target: Combatant,
  resourceId: string,
  change: number,
): void {
  const pool = target.resources.find((held) => held.resourceId === resourceId);
  if (!pool) return;
  const current = Math.max(0, Math.min(pool.max, pool.current + change));
  if (current === pool.current || !fight.hasRoom()) return;
  fight.emit({
    type: 'ResourceChanged',
    data: extended(attribution(cause, target), { resourceId, amount: current - pool.current, current }),
  });
}

export function isWaiting({ cooldowns, rechargingIds = [] }: Combatant, abilityId: string): boolean {
  return cooldowns.some((cooldown) => cooldown.abilityId === abilityId) || rechargingIds.includes(abilityId);
}

export function makeReady(fight: Fight, cause: Cause, target: Combatant, abilityId: string): void {
  if (isWaiting(target, abilityId) && fight.hasRoom()) {
    fight.emit({ type: 'AbilityReadied', data: extended(attribution(cause, target), { abilityId }) });
  }
}

export function rollRecharges(fight: Fight, user: Combatant): void {
  for (const abilityId of user.rechargingIds ?? []) {
    if (!fight.hasRoomToChain()) return;
    const { recharge: needed = 1 } = fight.content.abilities.get(abilityId);
    const roll = fight.dice.roll(6);
    fight.emit({
      type: 'RechargeRolled',
      data: { actorId: user.id, abilityId, roll, needed, recharged: roll >= needed },
    });
  }
}
