import type { BattleStatistics } from '@skald/engine/rules';

export interface DamageSource {
  readonly source: string;
  /** Absent for damage that nobody dealt, such as a hazard's. */
  readonly teamId?: string;
  readonly amount: number;
}

type Combatant = Pick<BattleStatistics['combatants'][number], 'teamId' | 'damageDealt' | 'damageTaken'>;

/** All of a battle's damage, by team and source, the most first. */
export function damageSources(combatants: readonly Combatant[]): DamageSource[] {
  const sums = new Map<string, DamageSource>();
  const add = (amount: number, source: string, teamId?: string): void => {
    const key = JSON.stringify([source, teamId]);
    sums.set(key, { source, teamId, amount: amount + (sums.get(key)?.amount ?? 0) });
  };
  for (const { teamId, damageDealt, damageTaken } of combatants) {
    for (const [source, amount] of Object.entries(damageDealt.bySource)) {
      add(amount, source, teamId);
      add(-amount, source);
    }
    for (const [source, amount] of Object.entries(damageTaken.bySource)) add(amount, source);
  }
  return [...sums.values()].filter(({ amount }) => amount > 0).sort((a, b) => b.amount - a.amount);
}
