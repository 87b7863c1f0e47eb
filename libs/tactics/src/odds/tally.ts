import { z } from 'zod';
import { estimateMean, estimateRate, estimateSchema } from '@skald/engine/rules';
import type { Fate } from './stage';

const chancesSchema = z.array(z.object({ amount: z.int(), probability: z.number() }));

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
  damage: chancesSchema.describe(
    'Each amount of health that it can lose, ascending. A miss is 0, and overkill is not counted',
  ),
  expectedHealing: z.number().optional().describe('When it may gain health, by healing or revival'),
  healing: chancesSchema
    .optional()
    .describe('Each amount that it can gain then, ascending, up to its maximum'),
  intervals: z
    .object({
      hitChance: estimateSchema,
      criticalChance: estimateSchema,
      defeatChance: estimateSchema,
      expectedDamage: estimateSchema,
      expectedHealing: estimateSchema.optional(),
    })
    .optional()
    .describe('When the odds are sampled'),
});
export type TargetOdds = z.infer<typeof targetOddsSchema>;

const UNTOUCHED: Fate = { isCritical: false, isDefeated: false, lost: 0 };

/** Amounts of health, added up by their weights. */
class AmountTally {
  private readonly weights = new Map<number, number>();

  get isEverPositive(): boolean {
    return [...this.weights.keys()].some((amount) => amount > 0);
  }

  add(amount: number, weight: number): void {
    this.weights.set(amount, (this.weights.get(amount) ?? 0) + weight);
  }

  mean(whole: number): number {
    return tidy(this.ascending().reduce((sum, [amount, weight]) => sum + amount * weight, 0) / whole);
  }

  chances(whole: number): TargetOdds['damage'] {
    return this.ascending().map(([amount, weight]) => ({ amount, probability: tidy(weight / whole) }));
  }

  estimate(samples: number): z.infer<typeof estimateSchema> {
    const moments = { sum: 0n, squares: 0n };
    for (const [amount, times] of this.weights) {
      moments.sum += BigInt(amount) * BigInt(times);
      moments.squares += BigInt(amount) * BigInt(amount) * BigInt(times);
    }
    return estimateMean(moments, samples);
  }

  private ascending(): [amount: number, weight: number][] {
    return [...this.weights].sort(([a], [b]) => a - b);
  }
}

/** The fates of one combatant, added up by their weights: probabilities, or 1 for each sample. */
export class FateTally {
  private whole = 0;
  private hit = 0;
  private critical = 0;
  private defeated = 0;
  private readonly losses = new AmountTally();
  private readonly gains = new AmountTally();

  get isEverHurt(): boolean {
    return this.losses.isEverPositive;
  }

  add(weight: number, { isHit = true, isCritical, isDefeated, lost, gained = 0 } = UNTOUCHED): void {
    if (weight === 0) return;
    this.whole += weight;
    if (isHit) this.hit += weight;
    if (isCritical) this.critical += weight;
    if (isDefeated) this.defeated += weight;
    this.losses.add(lost, weight);
    this.gains.add(gained, weight);
  }

  odds(targetId: string): TargetOdds {
    const { whole, losses, gains } = this;
    return {
      targetId,
      hitChance: tidy(this.hit / whole),
      criticalChance: tidy(this.critical / whole),
      defeatChance: tidy(this.defeated / whole),
      expectedDamage: losses.mean(whole),
      damage: losses.chances(whole),
      ...(gains.isEverPositive && { expectedHealing: gains.mean(whole), healing: gains.chances(whole) }),
    };
  }

  /** For a tally of samples. */
  intervals(): NonNullable<TargetOdds['intervals']> {
    const samples = this.whole;
    return {
      hitChance: estimateRate(this.hit, samples),
      criticalChance: estimateRate(this.critical, samples),
      defeatChance: estimateRate(this.defeated, samples),
      expectedDamage: this.losses.estimate(samples),
      ...(this.gains.isEverPositive && { expectedHealing: this.gains.estimate(samples) }),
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
