import type { Dice } from '../rules';

export type DiceScript = Record<`d${number}`, number[]>;

/** Dice that roll what a test says, such as `{ d20: [14], d8: [5, 3] }`, and fail on any roll it did not foresee. */
export class ScriptedDice implements Dice {
  private readonly left: Map<string, number[]>;

  constructor(script: DiceScript = {}) {
    this.left = new Map(Object.entries(script).map(([die, rolls]) => [die, [...rolls]]));
  }

  roll(sides: number): number {
    const roll = this.left.get(`d${sides}`)?.shift();
    if (roll === undefined) throw new Error(`The rules rolled a d${sides} that the test did not script`);
    if (roll < 1 || roll > sides) throw new Error(`A d${sides} cannot roll ${roll}`);
    return roll;
  }

  expectAllRolled(): void {
    const unused = [...this.left].filter(([, rolls]) => rolls.length > 0);
    if (unused.length > 0) {
      throw new Error(`Scripted rolls left over: ${JSON.stringify(Object.fromEntries(unused))}`);
    }
  }
}
