import { z } from 'zod';
import { estimateMean, estimateRate, estimateSchema } from '@skald/engine/rules';
import type { Fate } from './stage';

export const targetOddsSchema = z.object({
  targetId: z.string(),
  indirect: z
    .literal(true)
    .optional()
    .describe('The action is not aimed at it, but may hurt it, as by a trigger'),
  hitChance: z.number().describe('Of at least one hit, criticals included; 1 when nothing is rolled to hit'),
  criticalChance: z.number(),
  defeatChance: z.number(),
  expectedDamage: z.number(),
  damage: z
    .array(z.object({ amount: z.int(), probability: z.number() }))
    .describe('Each amount of health that it can lose, ascending. A miss is 0, and overkill is not counted'),
  intervals: z
    .object({
      hitChance: estimateSchema,
      criticalChance: estimateSchema,
      defeatChance: estimateSchema,
      expectedDamage: estimateSchema,
    })
    .optional()
    .describe('When the odds are sampled'),
});
export type TargetOdds = z.infer<typeof targetOddsSchema>;

const UNTOUCHED: Fate = { isCritical: false, isDefeated: false, lost: 0 };

/** The fates of one combatant, added up by their weights: probabilities, or 1 for each sample. */
export class FateTally {
  private whole = 0;
  private hit = 0;
  private critical = 0;
  private defeated = 0;
  private readonly byLoss = new Map<number, number>();

  get isEverHurt(): boolean {
    return [...this.byLoss.keys()].some((lost) => lost > 0);
  }

  add(weight: number, { isHit = true, isCritical, isDefeated, lost } = UNTOUCHED): void {
    if (weight === 0) return;
    this.whole += weight;
    if (isHit) this.hit += weight;
    if (isCritical) this.critical += weight;
    if (isDefeated) this.defeated += weight;
    this.byLoss.set(lost, (this.byLoss.get(lost) ?? 0) + weight);
  }

  odds(targetId: string): TargetOdds {
    const losses = [...this.byLoss].sort(([a], [b]) => a - b);
    const share = (weight: number): number => tidy(weight / this.whole);
    return {
      targetId,
      hitChance: share(this.hit),
      criticalChance: share(this.critical),
      defeatChance: share(this.defeated),
      expectedDamage: share(losses.reduce((sum, [lost, weight]) => sum + lost * weight, 0)),
      damage: losses.map(([amount, weight]) => ({ amount, probability: share(weight) })),
    };
  }

  /** For a tally of samples. */
  intervals(): NonNullable<TargetOdds['intervals']> {
    const samples = this.whole;
    const moments = { sum: 0n, squares: 0n };
    for (const [lost, times] of this.byLoss) {
      moments.sum += BigInt(lost) * BigInt(times);
      moments.squares += BigInt(lost) * BigInt(lost) * BigInt(times);
    }
    return {
      hitChance: estimateRate(this.hit, samples),
      criticalChance: estimateRate(this.critical, samples),
      defeatChance: estimateRate(this.defeated, samples),
      expectedDamage: estimateMean(moments, samples),
    };
  }
}

/** The fates of an action's targets, and of anyone else whom it hurts. */
export class BoardTally {
  private readonly tallies: Map<string, FateTally>;
  private whole = 0;

  constructor(private readonly targetIds: readonly string[]) {
    this.tallies = new Map(targetIds.map((id) => [id, new FateTally()]));
  }

  get byId(): Map<string, FateTally> {
    return new Map(
      [...this.tallies].filter(([id, tally]) => tally.isEverHurt || this.targetIds.includes(id)),
    );
  }

  add(weight: number, fates: ReadonlyMap<string, Fate>): void {
    for (const id of fates.keys()) {
      if (this.tallies.has(id)) continue;
      const tally = new FateTally();
      tally.add(this.whole);
      this.tallies.set(id, tally);
    }
    for (const [id, tally] of this.tallies) tally.add(weight, fates.get(id));
    this.whole += weight;
  }
}

/** Drops the noise that summing leaves in the last digits, so that a certainty reads 1. */
function tidy(sum: number): number {
  return Number(sum.toPrecision(12));
}
