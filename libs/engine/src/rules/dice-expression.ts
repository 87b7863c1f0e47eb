/** A term that explodes rolls this many more dice at most. Recorded battles depend on it. */
export const MAX_EXPLOSIONS = 10;

export interface DiceSelection {
  /** Keep or drop, the highest or the lowest. */
  readonly rule: 'kh' | 'kl' | 'dh' | 'dl';
  readonly count: number;
}

export interface DiceTerm {
  readonly sign: 1 | -1;
  readonly count: number;
  readonly sides: number;
  /** Only some of the dice count. Never together with `explodes`. */
  readonly selection?: DiceSelection;
  /** A die that shows its highest face adds another. */
  readonly explodes?: true;
  /** Multiplies the term. Absent for 1. */
  readonly factor?: number;
}

export interface DiceExpression {
  /** The one way that this expression is written: `4D6 + 1 + 2` is `4d6+3`. */
  readonly notation: string;
  readonly terms: readonly DiceTerm[];
  readonly modifier: number;
}

export function diceExpression(terms: readonly DiceTerm[], modifier: number): DiceExpression {
  let notation = '';
  for (const term of terms) notation += signOf(term.sign, notation) + notationOf(term);
  if (modifier !== 0 || terms.length === 0) {
    notation += signOf(modifier, notation) + String(Math.abs(modifier));
  }
  return { notation, terms, modifier };
}

function signOf(value: number, before: string): string {
  if (value < 0) return '-';
  return before === '' ? '' : '+';
}

function notationOf({ count, sides, selection, explodes, factor }: DiceTerm): string {
  const suffix = selection ? `${selection.rule}${selection.count}` : explodes ? '!' : '';
  return `${count}d${sides}${suffix}${factor === undefined ? '' : `*${factor}`}`;
}

/** The terms, rolled `times` over. Twice `2d20kh1` is not `4d20kh1`, so such a term is listed again. */
export function repeatedTerms(terms: readonly DiceTerm[], times: number): DiceTerm[] {
  const repeated: DiceTerm[] = [];
  for (const term of terms) {
    if (isPlain(term)) repeated.push({ ...term, count: term.count * times });
    else for (let time = 0; time < times; time++) repeated.push(term);
  }
  return repeated;
}

/** Each of its dice is rolled once and counts. */
export function isPlain({ selection, explodes }: DiceTerm): boolean {
  return !selection && !explodes;
}

/** How many of the `rolled` dice count, and from which end. */
export function keptOf(rolled: number, { rule, count }: DiceSelection): { kept: number; highest: boolean } {
  return { kept: rule.startsWith('k') ? count : rolled - count, highest: rule === 'kh' || rule === 'dl' };
}
