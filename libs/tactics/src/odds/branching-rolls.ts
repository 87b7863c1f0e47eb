import { distributionOf } from '@skald/engine/rules';
import type { DiceExpression, DiceRoll } from '@skald/engine/rules';
import { CERTAIN } from '../battle/rolls';
import type { ChanceRoll, Rolls } from '../battle/rolls';
import type { Edge } from '../damage/events';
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
    if (!branches) {
      branches = distributionOf(expression, (additions) => this.budget.spend(additions / SUMS_PER_EVENT));
      this.totals.set(notation, branches);
    }
    return { notation, rolls: [], total: this.choose(() => branches) };
  }

  d20(outcomeOf: (face: number) => unknown): number {
    return this.choose(() => facesBy(outcomeOf, () => 1 / 20));
  }

  d20Pair(outcomeOf: (face: number) => unknown, edge: Edge): [number, number] {
    const face = this.choose(() =>
      facesBy(outcomeOf, (kept) => (2 * (edge === 'advantage' ? kept : 21 - kept) - 1) / 400),
    );
    return [face, face];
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

/** The first face of each outcome, with the chance of that outcome. */
function facesBy(outcomeOf: (face: number) => unknown, chanceOf: (face: number) => number): Branch[] {
  const branches = new Map<unknown, Branch>();
  for (let face = 1; face <= 20; face++) {
    const { value = face, probability = 0 } = branches.get(outcomeOf(face)) ?? {};
    branches.set(outcomeOf(face), { value, probability: probability + chanceOf(face) });
  }
  return [...branches.values()];
}
