import { z } from 'zod';
import type { BattleState, DomainEvent } from './lifecycle';

const amountsSchema = z.record(z.string(), z.number());

const damageSchema = z
  .object({ total: z.number(), byType: amountsSchema, bySource: amountsSchema })
  .meta({ id: 'DamageStatistics' });
export type DamageStatistics = z.infer<typeof damageSchema>;

const luckSchema = z
  .object({
    sides: z.int(),
    count: z.int(),
    total: z.int(),
    expected: z.number().describe('What this many fair dice add up to on average'),
  })
  .meta({ id: 'DiceStatistics' });
export type DiceStatistics = z.infer<typeof luckSchema>;

/** What every ruleset reports of each combatant or unit. A ruleset may extend it. */
export const combatantStatisticsSchema = z.object({
  id: z.string(),
  teamId: z.string(),
  name: z.string(),
  label: z.string().optional().describe('Its name as the log has it, which no other shares'),
  survived: z.boolean(),
  damageDealt: damageSchema,
  damageTaken: damageSchema,
  kills: z.int(),
  dice: z.array(luckSchema),
});

export const battleStatisticsSchema = z.object({
  combatants: z.array(combatantStatisticsSchema),
  totals: z
    .record(z.string(), amountsSchema)
    .describe('Counts for the whole battle, by group and then by id'),
});
export type BattleStatistics = z.infer<typeof battleStatisticsSchema>;

/** Gathers one battle's statistics from its events, in order. */
export interface StatisticsTally<State extends BattleState, Event extends DomainEvent> {
  /** Takes each of the ruleset's own events, with the state just after it. */
  record(event: Event, state: State): void;
  report(state: State): BattleStatistics;
}

/** Sums by name. Any name is safe, `__proto__` included. */
export class Amounts {
  private readonly sums = new Map<string, number>();

  add(name: string, amount = 1): void {
    this.sums.set(name, (this.sums.get(name) ?? 0) + amount);
  }

  report(): Record<string, number> {
    return Object.fromEntries(this.sums);
  }
}

export class DamageTally {
  private total = 0;
  private readonly byType = new Amounts();
  private readonly bySource = new Amounts();

  add(amount: number, type: string, source: string): void {
    this.total += amount;
    this.byType.add(type, amount);
    this.bySource.add(source, amount);
  }

  report(): DamageStatistics {
    return { total: this.total, byType: this.byType.report(), bySource: this.bySource.report() };
  }
}

/** Dice rolled against dice expected, for each size of die. */
export class DiceTally {
  private readonly bySides = new Map<number, { count: number; total: number }>();

  add(sides: number, roll: number): void {
    const rolled = this.bySides.get(sides);
    if (!rolled) {
      this.bySides.set(sides, { count: 1, total: roll });
      return;
    }
    rolled.count += 1;
    rolled.total += roll;
  }

  report(): DiceStatistics[] {
    return [...this.bySides]
      .map(([sides, { count, total }]) => ({ sides, count, total, expected: (count * (sides + 1)) / 2 }))
      .sort((a, b) => a.sides - b.sides);
  }
}
