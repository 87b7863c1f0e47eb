import { binomial, negativeBinomial } from './binomial';
import { keptOf, MAX_EXPLOSIONS } from './dice-expression';
import type { DiceExpression, DiceSelection, DiceTerm } from './dice-expression';

/** Bots ask for the same terms over and over, and a term of kept dice takes `count × sides` steps. */
const means = new WeakMap<DiceTerm, number>();

export function meanOfDice({ terms, modifier }: DiceExpression): number {
  return terms.reduce((mean, term) => mean + term.sign * (term.factor ?? 1) * meanOfTerm(term), modifier);
}

function meanOfTerm(term: DiceTerm): number {
  const { count, sides, selection, explodes } = term;
  if (!selection && !explodes) return (count * (sides + 1)) / 2;
  let mean = means.get(term);
  if (mean === undefined) {
    means.set(term, (mean = selection ? meanKept(term, selection) : meanExploding(term)));
  }
  return mean;
}

/** The sum of the highest dice is, over all faces, how many of them show that face or more. */
function meanKept({ count, sides }: DiceTerm, selection: DiceSelection): number {
  const { kept, highest } = keptOf(count, selection);
  let mean = 0;
  for (let faces = 1; faces <= sides; faces++) {
    binomial(count, faces / sides).forEach((chance, dice) => (mean += chance * Math.min(dice, kept)));
  }
  return highest ? mean : kept * (sides + 1) - mean;
}

/** Whether a die is rolled never depends on its own face, so each adds the usual mean. */
function meanExploding({ count, sides }: DiceTerm): number {
  const extra = negativeBinomial(count, 1 / sides, MAX_EXPLOSIONS).reduce(
    (mean, chance, explosions) => mean - chance * (MAX_EXPLOSIONS - explosions),
    MAX_EXPLOSIONS,
  );
  return ((count + extra) * (sides + 1)) / 2;
}
