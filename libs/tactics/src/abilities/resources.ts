import type { Fight } from '../battle/fight';
import type { Combatant } from '../battle/state';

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
