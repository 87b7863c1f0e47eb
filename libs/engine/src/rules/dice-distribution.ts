import { binomial, negativeBinomial } from './binomial';
import { isPlain, keptOf, MAX_EXPLOSIONS } from './dice-expression';
import type { DiceExpression, DiceSelection, DiceTerm } from './dice-expression';

type Spend = (additions: number) => void;

/** The chance of each whole number, counted from the least that is possible. */
type Chances = readonly number[];

interface Total {
  value: number;
  probability: number;
}

/** Adding into a map, and sorting it afterwards, takes about this many additions in an array. */
const MAP_COST = 20;

/**
 * Every total that the dice can come to, ascending, with its exact chance. Before each piece of work `spend` is told
 * about how many additions it takes, and may throw to stop it.
 */
export function distributionOf(
  { terms, modifier }: DiceExpression,
  spend: (additions: number) => void = () => undefined,
): { value: number; probability: number }[] {
  let least = modifier;
  let chances: Chances = [1];
  for (const term of terms) {
    if (term.factor !== undefined) continue;
    const { sign, count, sides } = term;
    if (isPlain(term)) {
      least += sign > 0 ? count : -count * sides;
      chances = withDice(chances, count, sides, spend);
    } else {
      const own = chancesOfTerm(term, spend);
      least += sign > 0 ? leastOf(term) : -(leastOf(term) + own.length - 1);
      chances = convolved(chances, sign > 0 ? own : [...own].reverse(), spend);
    }
  }
  // Multiplied terms leave gaps between the totals, which an array would have to hold.
  let totals = totalsOf(chances, least, 1);
  for (const term of terms) {
    if (term.factor === undefined) continue;
    const own = totalsOf(chancesOfTerm(term, spend), leastOf(term), term.sign * term.factor);
    totals = sumsOf(totals, own, spend);
  }
  return totals;
}

function leastOf({ count, selection }: DiceTerm): number {
  return selection ? keptOf(count, selection).kept : count;
}

/** Without its sign and its factor. */
function chancesOfTerm(term: DiceTerm, spend: Spend): Chances {
  if (term.selection) return chancesKept(term, term.selection, spend);
  return term.explodes ? chancesExploding(term, spend) : withDice([1], term.count, term.sides, spend);
}

/** Goes down the faces, asking how many of the dice that are left show each, until enough are kept. */
function chancesKept({ count, sides }: DiceTerm, selection: DiceSelection, spend: Spend): Chances {
  const { kept, highest } = keptOf(count, selection);
  const sums: number[] = [];
  // By how many dice showed a higher face, the chances of their sum.
  let open: number[][] = [[1]];
  for (let face = sides; face >= 1; face--) {
    spend(open.reduce((work, chances, placed) => work + chances.length * (kept - placed + 1) + count, 0));
    const next = Array.from({ length: kept }, (): number[] => []);
    open.forEach((chances, placed) => {
      const wanted = kept - placed;
      let enough = 0;
      binomial(count - placed, 1 / face).forEach((chance, showing) => {
        if (showing >= wanted) enough += chance;
        else addInto((next[placed + showing] ??= []), chances, showing * (face - 1), chance);
      });
      addInto(sums, chances, wanted * (face - 1), enough);
    });
    open = next;
  }
  return highest ? sums : sums.reverse();
}

function chancesExploding({ count, sides }: DiceTerm, spend: Spend): Chances {
  // When the explosions run out, some dice have settled below the highest face, and the rest show any.
  let exhausted: number[] = [];
  let settled: Chances = [1];
  for (const chance of negativeBinomial(MAX_EXPLOSIONS, 1 - 1 / sides, count)) {
    addInto(exhausted, settled, 0, chance);
    exhausted = withDie(exhausted, sides, spend);
    settled = withDie(settled, sides - 1, spend);
  }
  spend((MAX_EXPLOSIONS + 1) * (exhausted.length + sides));
  const sums: number[] = [];
  negativeBinomial(count, 1 / sides, MAX_EXPLOSIONS).forEach((chance, explosions) =>
    addInto(sums, settled, explosions * sides, chance),
  );
  addInto(sums, exhausted, MAX_EXPLOSIONS * sides, 1);
  return sums;
}

function withDice(chances: Chances, count: number, sides: number, spend: Spend): Chances {
  let sums = chances;
  for (let die = 0; die < count; die++) sums = withDie(sums, sides, spend);
  return sums;
}

function withDie(chances: Chances, sides: number, spend: Spend): number[] {
  spend(chances.length * sides);
  const sums = Array<number>(chances.length + sides - 1).fill(0);
  chances.forEach((chance, total) => {
    for (let face = 0; face < sides; face++) sums[total + face] = (sums[total + face] ?? 0) + chance / sides;
  });
  return sums;
}

function convolved(a: Chances, b: Chances, spend: Spend): Chances {
  spend(a.length * b.length);
  const sums: number[] = [];
  a.forEach((chance, total) => addInto(sums, b, total, chance));
  return sums;
}

function addInto(sums: number[], chances: Chances, shift: number, weight: number): void {
  while (sums.length < shift + chances.length) sums.push(0);
  chances.forEach((chance, i) => (sums[shift + i] = (sums[shift + i] ?? 0) + chance * weight));
}

function totalsOf(chances: Chances, least: number, factor: number): Total[] {
  return chances.map((probability, i) => ({ value: (least + i) * factor, probability })).filter(isPossible);
}

function sumsOf(a: readonly Total[], b: readonly Total[], spend: Spend): Total[] {
  spend(a.length * b.length * MAP_COST);
  const sums = new Map<number, number>();
  for (const first of a) {
    for (const { value, probability } of b) {
      sums.set(first.value + value, (sums.get(first.value + value) ?? 0) + first.probability * probability);
    }
  }
  return [...sums]
    .map(([value, probability]) => ({ value, probability }))
    .filter(isPossible)
    .sort((x, y) => x.value - y.value);
}

function isPossible({ probability }: Total): boolean {
  return probability > 0;
}
