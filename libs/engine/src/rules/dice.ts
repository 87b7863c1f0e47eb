/** A source of fair rolls. The rules have no other source of chance. */
export interface Dice {
  /** A whole number from 1 to `sides`, each equally likely. `sides` is at most 2³². */
  roll(sides: number): number;
}

/** One of `choices`, each equally likely. */
export function pick<Choice>(dice: Dice, choices: readonly Choice[]): Choice {
  const choice = choices.length > 1 ? choices[dice.roll(choices.length) - 1] : choices[0];
  if (choice === undefined) throw new RangeError('There is nothing to pick from');
  return choice;
}

/** A copy of `items`, with each order equally likely. */
export function shuffle<Item>(dice: Dice, items: readonly Item[]): Item[] {
  const shuffled = [...items];
  for (let last = shuffled.length - 1; last > 0; last--) {
    const chosen = dice.roll(last + 1) - 1;
    [shuffled[last], shuffled[chosen]] = [shuffled[chosen] as Item, shuffled[last] as Item];
  }
  return shuffled;
}
