import { diceExpression, isPlain } from './dice-expression';
import type { DiceTerm } from './dice-expression';
import { recordedDice } from './dice-notation';
import type { DiceRoll } from './dice-roll';

interface RolledTerm {
  term: DiceTerm;
  /** Of its dice in `rolls`. */
  readonly indices: number[];
}

/** The sides of each die in `roll.rolls`. With exploding dice, two rolls of one notation may differ in it. */
export function sidesRolled(roll: DiceRoll): number[] {
  const terms = recordedDice(roll.notation)?.terms ?? [];
  return rolledTerms(terms, roll).flatMap(({ term, indices }) => indices.map(() => term.sides));
}

/** `1d8+2 [6] = 8`, `4d6dl1 [5, 3, 6, 1 dropped] = 14`, `1d6! [6!, 2] = 8`, or just the number when no die was rolled. */
export function formatRoll(roll: DiceRoll): string {
  const { notation, rolls, total, dropped, exploded } = roll;
  if (rolls.length === 0) return String(total);
  const line = (dice: string, indices: readonly number[]): string => {
    const faces = indices.map(
      (i) => `${rolls[i]}${exploded?.includes(i) ? '!' : ''}${dropped?.includes(i) ? ' dropped' : ''}`,
    );
    return `${dice} [${faces.join(', ')}] = ${total}`;
  };
  const { terms = [], modifier = 0 } = recordedDice(notation) ?? {};
  const shown = merged(rolledTerms(terms, roll));
  const indices = shown.flatMap((rolled) => rolled.indices);
  // A game may fill in a roll by itself, with a notation of its own.
  if (indices.length !== rolls.length) return line(notation, [...rolls.keys()]);
  const shownTerms = shown.map(({ term }) => term);
  return line(diceExpression(shownTerms, modifier).notation, indices);
}

function rolledTerms(terms: readonly DiceTerm[], { exploded }: DiceRoll): RolledTerm[] {
  let next = 0;
  return terms.map((term) => {
    const indices: number[] = [];
    for (let left = term.count; left > 0; next++) {
      indices.push(next);
      if (!exploded?.includes(next)) left -= 1;
    }
    return { term, indices };
  });
}

function merged(terms: readonly RolledTerm[]): RolledTerm[] {
  const kept: RolledTerm[] = [];
  for (const { term, indices } of terms) {
    const earlier = kept.find((other) => areAlike(other.term, term));
    if (earlier) {
      earlier.term = { ...term, count: earlier.term.count + term.count };
      for (const index of indices) earlier.indices.push(index);
    } else kept.push({ term, indices });
  }
  return kept;
}

function areAlike(a: DiceTerm, b: DiceTerm): boolean {
  return isPlain(a) && isPlain(b) && a.sign === b.sign && a.sides === b.sides && a.factor === b.factor;
}
