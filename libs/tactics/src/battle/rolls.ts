import { z } from 'zod';
import { rollDice } from '@skald/engine/rules';
import type { Dice, DiceExpression, DiceRoll } from '@skald/engine/rules';
import type { Edge } from '../damage/events';

/** Chances are whole billionths, in which a chance of six decimals times a multiplier of three is exact. */
export const CERTAIN = 1_000_000_000;

export const chanceRollSchema = z
  .object({ sides: z.int(), roll: z.int(), atMost: z.int().describe('The highest roll that succeeds') })
  .meta({ id: 'ChanceRoll' });
export type ChanceRoll = z.infer<typeof chanceRollSchema>;

/** The kinds of roll that an action makes. Play throws dice for them, and odds go through their outcomes. */
export interface Rolls {
  total(expression: DiceExpression): DiceRoll;
  /** `outcomeOf` tells which faces come to the same thing. */
  d20(outcomeOf: (face: number) => unknown): number;
  /** Two d20, of which the higher or the lower counts. */
  d20Pair(outcomeOf: (face: number) => unknown, edge: Edge): [number, number];
  /** For a chance that is neither nil nor certain. */
  chance(billionths: number): ChanceRoll;
}

export class ThrownRolls implements Rolls {
  constructor(private readonly dice: Dice) {}

  total(expression: DiceExpression): DiceRoll {
    return rollDice(this.dice, expression);
  }

  d20(): number {
    return this.dice.roll(20);
  }

  d20Pair(): [number, number] {
    return [this.dice.roll(20), this.dice.roll(20)];
  }

  chance(billionths: number): ChanceRoll {
    // A d100 where that is exact, because people read these rolls.
    let sides = 100;
    while (billionths % (CERTAIN / sides) !== 0) sides *= 10;
    return { sides, roll: this.dice.roll(sides), atMost: billionths / (CERTAIN / sides) };
  }
}

export function billionthsOf(chance: number, multiplier = 1): number {
  return Math.min(CERTAIN, Math.round(chance * 1_000_000) * Math.round(multiplier * 1000));
}

export function succeeded({ roll, atMost }: ChanceRoll): boolean {
  return roll <= atMost;
}

export function rollBetween(dice: Dice, least: number, most: number): number {
  return least === most ? least : least + dice.roll(most - least + 1) - 1;
}

/** One of `choices`, in proportion to its weight. When all weigh nothing, the first. */
export function drawByWeight<Choice>(
  dice: Dice,
  choices: readonly Choice[],
  weightOf: (choice: Choice) => number,
): Choice {
  const total = choices.reduce((sum, choice) => sum + weightOf(choice), 0);
  let left = choices.length > 1 && total > 0 ? dice.roll(total) : 0;
  for (const choice of choices) {
    left -= weightOf(choice);
    if (left <= 0) return choice;
  }
  throw new RangeError('There is nothing to draw from');
}

/** `count` different ones of `choices`, in their order there. Nothing is rolled when all of them are taken. */
export function drawSeveral<Choice>(
  dice: Dice,
  choices: readonly Choice[],
  count: number,
  weightOf: (choice: Choice) => number,
): Choice[] {
  if (choices.length <= count) return [...choices];
  const left = new Set(choices);
  for (let drawn = 0; drawn < count; drawn++) left.delete(drawByWeight(dice, [...left], weightOf));
  return choices.filter((choice) => !left.has(choice));
}
