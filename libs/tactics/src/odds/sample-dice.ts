import type { Dice } from '@skald/engine/rules';
import type { Budget } from './budget';

/** This many rolls take about as long as playing out one event. */
const ROLLS_PER_EVENT = 50;

/** Dice that have nothing to do with any battle's. They always start alike, so one question has one answer. */
export class SampleDice implements Dice {
  private counter = 0;

  constructor(private readonly budget: Budget) {}

  /** A Weyl sequence, through the 32-bit finaliser of MurmurHash3. */
  roll(sides: number): number {
    this.budget.spend(1 / ROLLS_PER_EVENT);
    let bits = (this.counter = (this.counter + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return 1 + Math.floor((((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32) * sides);
  }
}
