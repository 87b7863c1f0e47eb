import { z } from 'zod';
import type { Dice } from './dice';
import { keptOf, MAX_EXPLOSIONS } from './dice-expression';
import type { DiceExpression, DiceSelection } from './dice-expression';
import { compileDice } from './dice-notation';

export const diceRollSchema = z
  .object({
    notation: z.string(),
    rolls: z.array(z.int()).describe('Each die, in the order of the notation'),
    total: z.int(),
    dropped: z.array(z.int()).optional().describe('The indices in `rolls` of dice that do not count'),
    exploded: z
      .array(z.int())
      .optional()
      .describe('The indices in `rolls` of dice that added another, which is the next in `rolls`'),
  })
  .meta({ id: 'DiceRoll' });
export type DiceRoll = z.infer<typeof diceRollSchema>;

/** Rolls notation such as `2d6+3`, as text or already parsed. */
export function rollDice(dice: Dice, expression: DiceExpression | string): DiceRoll {
  const { notation, terms, modifier } = typeof expression === 'object' ? expression : compileDice(expression);
  const rolls: number[] = [];
  const roll: DiceRoll = { notation, rolls, total: modifier };
  for (const { sign, count, sides, selection, explodes, factor = 1 } of terms) {
    const first = rolls.length;
    let sum = 0;
    let extra = 0;
    for (let rolled = 0; rolled < count + extra; rolled++) {
      const face = dice.roll(sides);
      if (explodes && face === sides && extra < MAX_EXPLOSIONS) {
        extra += 1;
        (roll.exploded ??= []).push(rolls.length);
      }
      rolls.push(face);
      sum += face;
    }
    if (selection) {
      for (const { face, index } of droppedOf(rolls, first, selection)) {
        (roll.dropped ??= []).push(index);
        sum -= face;
      }
    }
    roll.total += sign * factor * sum;
  }
  return roll;
}

/** Of the dice from `first` on. Among equal faces, the earlier are kept. */
function droppedOf(
  rolls: readonly number[],
  first: number,
  selection: DiceSelection,
): { face: number; index: number }[] {
  const { kept, highest } = keptOf(rolls.length - first, selection);
  return rolls
    .slice(first)
    .map((face, i) => ({ face, index: first + i }))
    .sort((a, b) => (highest ? b.face - a.face : a.face - b.face))
    .slice(kept)
    .sort((a, b) => a.index - b.index);
}
