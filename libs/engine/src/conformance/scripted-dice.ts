import type { Dice } from '../rules';

/** Every roll in order, by size of die: `{ d20: [14], d8: [5, 3] }`. With `others`, any more come from a fixed seed. */
export type DiceScript = Record<`d${number}`, number[]> & { others?: 'seeded' };

/** A fault in a test's script, and not in the rules that met it. */
export class ScriptError extends Error {}

/** Dice that roll what a test says, and fail on any roll that it did not foresee. */
export class ScriptedDice implements Dice {
  private readonly left: Map<string, number[]>;
  private readonly others: Dice | undefined;

  constructor({ others, ...script }: DiceScript = {}, seeded?: Dice) {
    this.left = new Map(Object.entries(script).map(([die, rolls]) => [die, [...rolls]]));
    this.others = others && seeded;
  }

  roll(sides: number): number {
    const roll = this.left.get(`d${sides}`)?.shift() ?? this.others?.roll(sides);
    if (roll === undefined) {
      throw new ScriptError(`The rules rolled a d${sides} that the test did not script`);
    }
    if (roll < 1 || roll > sides) throw new ScriptError(`A d${sides} cannot roll ${roll}`);
    return roll;
  }

  expectAllRolled(): void {
    const unused = [...this.left].filter(([, rolls]) => rolls.length > 0);
    if (unused.length > 0) {
      throw new ScriptError(`Scripted rolls left over: ${JSON.stringify(Object.fromEntries(unused))}`);
    }
  }
}
