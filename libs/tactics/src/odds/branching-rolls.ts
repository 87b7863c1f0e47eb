import type { DiceExpression, DiceRoll } from '@skald/engine/rules';
import { CERTAIN } from '../battle/rolls';
import type { ChanceRoll, Rolls } from '../battle/rolls';
import type { Budget } from './budget';

/** This many additions take about as long as playing out one event. */
const SUMS_PER_EVENT = 200;

interface Branch {
  readonly value: number;
  readonly probability: number;
}

interface Fork {
  readonly branches: readonly Branch[];
  taken: number;
}

/**
 * Answers an action's rolls with each of their outcomes in turn, over as many runs as it takes. An outcome is a
 * total, or a class of faces such as all the hits, so 4d6 has 21 of them and not 1,296.
 */
export class BranchingRolls implements Rolls {
  /** Of the outcomes that this run has been given. */
  probability = 1;
  private readonly forks: Fork[] = [];
  private depth = 0;
  private readonly totals = new Map<string, Branch[]>();

  constructor(private readonly budget: Budget) {}

  /** Sets up the next run. False when every way has been run. */
  advance(): boolean {
    this.depth = 0;
    this.probability = 1;
    for (let fork = this.forks.at(-1); fork; fork = this.forks.at(-1)) {
      if (++fork.taken < fork.branches.length) return true;
      this.forks.pop();
    }
    return false;
  }

  total(expression: DiceExpression): DiceRoll {
    const { notation } = expression;
    let branches = this.totals.get(notation);
    if (!branches) this.totals.set(notation, (branches = totalsOf(expression, this.budget)));
    return { notation, rolls: [], total: this.choose(() => branches) };
  }

  d20(outcomeOf: (face: number) => unknown): number {
    return this.choose(() => {
      const faces = Array.from({ length: 20 }, (_, i) => i + 1);
      const outcomes = faces.map(outcomeOf);
      return [...new Set(outcomes)].map((outcome) => ({
        value: outcomes.indexOf(outcome) + 1,
        probability: outcomes.filter((other) => other === outcome).length / 20,
      }));
    });
  }

  chance(billionths: number): ChanceRoll {
    const roll = this.choose(() => [
      { value: 1, probability: billionths / CERTAIN },
      { value: CERTAIN, probability: (CERTAIN - billionths) / CERTAIN },
    ]);
    return { sides: CERTAIN, roll, atMost: billionths };
  }

  private choose(branchesOf: () => readonly Branch[]): number {
    const fork = (this.forks[this.depth++] ??= { branches: branchesOf(), taken: 0 });
    const branch = fork.branches[fork.taken];
    if (!branch) throw new RangeError('A roll has no outcome');
    this.probability *= branch.probability;
    return branch.value;
  }
}

function totalsOf({ terms, modifier }: DiceExpression, budget: Budget): Branch[] {
  let least = modifier;
  let chances = [1];
  for (const { sign, count, sides } of terms) {
    least += sign > 0 ? count : -count * sides;
    for (let die = 0; die < count; die++) {
      budget.spend((chances.length * sides) / SUMS_PER_EVENT);
      chances = withDie(chances, sides);
    }
  }
  return chances.map((probability, i) => ({ value: least + i, probability }));
}

function withDie(chances: readonly number[], sides: number): number[] {
  const sums = Array<number>(chances.length + sides - 1).fill(0);
  chances.forEach((chance, total) => {
    for (let face = 0; face < sides; face++) sums[total + face] = (sums[total + face] ?? 0) + chance / sides;
  });
  return sums;
}
