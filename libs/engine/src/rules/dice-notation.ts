import { z } from 'zod';
import type { Dice } from './dice';
import { LIMITS } from './limits';
import { Refusal } from './refusal';

export interface DiceTerm {
  readonly sign: 1 | -1;
  readonly count: number;
  readonly sides: number;
}

export interface DiceExpression {
  /** The one way that this expression is written: `4D6 + 1 + 2` is `4d6+3`. */
  readonly notation: string;
  readonly terms: readonly DiceTerm[];
  readonly modifier: number;
}

export const diceRollSchema = z
  .object({
    notation: z.string(),
    rolls: z.array(z.int()).describe('Each die, in the order of the notation'),
    total: z.int(),
  })
  .meta({ id: 'DiceRoll' });
export type DiceRoll = z.infer<typeof diceRollSchema>;

const MAX_LENGTH = 1000;
const MAX_MODIFIER = 1_000_000;

/** Reads `2d6+3`, `d20`, `1d8 + 1d4 - 1`, `1d20+-5`, `4D6` or `7`. */
export function parseDice(text: string): DiceExpression | Refusal<'bad-dice'> {
  if (text.length > MAX_LENGTH) return new Refusal('bad-dice', `dice take at most ${MAX_LENGTH} characters`);
  const refuse = (cause: string): Refusal<'bad-dice'> =>
    new Refusal('bad-dice', `"${text}" is not dice: ${cause}`);
  const source = text.trim();
  const term = /\s*(?:([+-])\s*(?:([+-])\s*)?)?(?:(\d*)d(\d+)|(\d+))/iy;
  const terms: DiceTerm[] = [];
  let modifier = 0;
  do {
    const at = term.lastIndex;
    const match = term.exec(source);
    if (!match) return refuse(`expected a number or dice such as 2d6 at character ${at + 1}`);
    const [, operator, negation, count, sides, constant] = match;
    if (at > 0 && operator === undefined) return refuse(`expected + or - at character ${at + 1}`);
    const sign = (operator === '-') === (negation === '-') ? 1 : -1;
    if (constant === undefined) terms.push({ sign, count: count ? Number(count) : 1, sides: Number(sides) });
    else modifier += sign * Number(constant);
    if (Math.abs(modifier) > MAX_MODIFIER) return refuse(`the modifier is at most ${MAX_MODIFIER}`);
  } while (term.lastIndex < source.length);

  if (terms.some(({ sides }) => sides < 1 || sides > LIMITS.dieSides)) {
    return refuse(`a die has 1 to ${LIMITS.dieSides} sides`);
  }
  if (terms.some(({ count }) => count < 1)) return refuse('each term rolls at least 1 die');
  if (terms.reduce((dice, { count }) => dice + count, 0) > LIMITS.diceInExpression) {
    return refuse(`an expression rolls at most ${LIMITS.diceInExpression} dice`);
  }
  return diceExpression(terms, modifier);
}

/** Reads notation that has been checked already, as content's has. */
export function compileDice(text: string): DiceExpression {
  if (typeof text !== 'string') {
    throw new TypeError(`dice are written as text such as 2d6, not as ${typeof text}`);
  }
  const parsed = parseDice(text);
  if (parsed instanceof Refusal) throw new RangeError(parsed.detail);
  return parsed;
}

export function diceExpression(terms: readonly DiceTerm[], modifier: number): DiceExpression {
  const parts = terms.map(({ sign, count, sides }) => `${sign < 0 ? '-' : '+'}${count}d${sides}`);
  if (modifier !== 0 || terms.length === 0) parts.push(modifier < 0 ? String(modifier) : `+${modifier}`);
  return { notation: parts.join('').replace(/^\+/, ''), terms, modifier };
}

/** Rolls notation such as `2d6+3`, as text or already parsed. */
export function rollDice(dice: Dice, expression: DiceExpression | string): DiceRoll {
  const { notation, terms, modifier } = typeof expression === 'object' ? expression : compileDice(expression);
  const rolls: number[] = [];
  let total = modifier;
  for (const { sign, count, sides } of terms) {
    for (let rolled = 0; rolled < count; rolled++) {
      const roll = dice.roll(sides);
      rolls.push(roll);
      total += sign * roll;
    }
  }
  return { notation, rolls, total };
}

export function meanOfDice({ terms, modifier }: DiceExpression): number {
  return terms.reduce((mean, { sign, count, sides }) => mean + (sign * count * (sides + 1)) / 2, modifier);
}

/** The sides of each die in `roll.rolls`. Unlike content's, a recorded roll may pass the limits (a critical doubles it). */
export function sidesRolled({ notation }: DiceRoll): number[] {
  return [...notation.matchAll(/(\d+)d(\d+)/g)].flatMap(([, count, sides]) =>
    Array<number>(Number(count)).fill(Number(sides)),
  );
}
