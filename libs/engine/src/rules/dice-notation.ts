import { diceExpression } from './dice-expression';
import type { DiceExpression, DiceSelection, DiceTerm } from './dice-expression';
import { LIMITS } from './limits';
import { Refusal } from './refusal';

const MAX_LENGTH = 1000;
const MAX_MODIFIER = 1_000_000;
const MAX_FACTOR = 1000;

/** Signs, then factors, then dice with their suffixes or a number, then more factors. */
const TERM =
  /\s*(?:([+-])\s*(?:([+-])\s*)?)?((?:\d+\s*\*\s*(?=[\dd]))*)(?:(\d*)d(\d+|%)((?:\s*(?:!|(?:k[hl]?|d[hl])\d*))*)|(\d+))((?:\s*\*\s*\d+(?![\dd]))*)/iy;

/** Reads `2d6+3`, `d20`, `1d8 + 1d4 - 1`, `1d20+-5`, `4D6`, `7`, `2d20kh1`, `4d6dl1`, `1d6!`, `d%` or `2d6*2`. */
export function parseDice(text: string): DiceExpression | Refusal<'bad-dice'> {
  if (text.length > MAX_LENGTH) return new Refusal('bad-dice', `dice take at most ${MAX_LENGTH} characters`);
  const refuse = (cause: string): Refusal<'bad-dice'> =>
    new Refusal('bad-dice', `"${text}" is not dice: ${cause}`);
  if (/^\s*\d+\s*[\u2013\u2014]\s*\d+\s*$/.test(text)) return refuse('it is a range; 2 to 7, say, is 1d6+1');
  const sum = readSum(
    text
      .trim()
      .replace(/[\u2212\u2013\u2014]/g, '-')
      .replace(/×|(?<=\d\s*)x(?=\s*\d)/g, '*'),
    MAX_MODIFIER,
  );
  if (typeof sum === 'string') return refuse(sum);
  const { terms, modifier } = sum;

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

/** Reads a roll's notation. Unlike content's, it may pass the limits (a critical doubles it). */
export function recordedDice(notation: string): Pick<DiceExpression, 'terms' | 'modifier'> | undefined {
  const sum = readSum(notation, Infinity);
  return typeof sum === 'string' ? undefined : sum;
}

/** The terms and the modifier, or what is wrong. */
function readSum(source: string, maxModifier: number): { terms: DiceTerm[]; modifier: number } | string {
  const terms: DiceTerm[] = [];
  let modifier = 0;
  let at = 0;
  do {
    TERM.lastIndex = at;
    const match = TERM.exec(source);
    if (!match) {
      return /^\s*\*/.test(source.slice(at)) && at > 0
        ? `expected a whole number to multiply by, after character ${source.indexOf('*', at) + 1}`
        : `expected a number or dice such as 2d6 at character ${at + 1}`;
    }
    const [, operator, negation, before, count, sides, suffixes, constant, after] = match;
    if (at > 0 && operator === undefined) return `expected + or - at character ${at + 1}`;
    at = TERM.lastIndex;
    const sign = (operator === '-') === (negation === '-') ? 1 : -1;
    const factor = before || after ? productOf(`${before} ${after}`) : 1;
    if (constant === undefined) {
      const plain: DiceTerm = {
        sign,
        count: count ? Number(count) : 1,
        sides: sides === '%' ? 100 : Number(sides),
      };
      const term = suffixes ? withSuffix(plain, suffixes) : plain;
      if (typeof term === 'string') return term;
      if (!(factor >= 1 && factor <= MAX_FACTOR)) return `dice are multiplied by 1 to ${MAX_FACTOR}`;
      terms.push(factor === 1 ? term : { ...term, factor });
    } else modifier += sign * factor * Number(constant);
    // Written so that it also catches zero times a number too long to hold.
    if (!(Math.abs(modifier) <= maxModifier)) return `the modifier is at most ${maxModifier}`;
  } while (at < source.length);
  return { terms, modifier };
}

function productOf(factors: string): number {
  return [...factors.matchAll(/\d+/g)].reduce((product, [digits]) => product * Number(digits), 1);
}

function withSuffix(term: DiceTerm, suffixes: string): DiceTerm | string {
  const suffix = suffixes.trim().toLowerCase();
  if (suffix === '!') return term.sides === 1 ? 'a d1 would always explode' : { ...term, explodes: true };
  const [, letters, digits] = /^(k[hl]?|d[hl])(\d*)$/.exec(suffix) ?? [];
  if (letters === undefined) return 'a term takes only one of kh, kl, dh, dl and !';
  const rule = (letters === 'k' ? 'kh' : letters) as DiceSelection['rule'];
  const count = digits ? Number(digits) : 1;
  if (rule.startsWith('k')) {
    if (count < 1) return 'a term keeps at least 1 die';
    if (count > term.count) return 'a term cannot keep more dice than it rolls';
    if (count === term.count) return term;
  } else {
    if (count < 1) return 'dh and dl drop at least 1 die';
    if (count >= term.count) return 'a term drops fewer dice than it rolls';
  }
  return { ...term, selection: { rule, count } };
}
