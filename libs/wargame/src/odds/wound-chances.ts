import type { Budget } from './budget';

/** Below what a double can add to 1. Dropping such tails is most of what keeps large attacks quick. */
export const NEGLIGIBLE = 1e-18;
/** What making a table, and each cell of it, costs in multiplications. */
const OVERHEAD = 500;
const CELL_COST = 40;
const DOUBLING_FROM = 64;

/** The joint chances of so many bundles (rows) and so many single wounds (columns). */
export class WoundChances {
  static readonly NONE = WoundChances.of([{ bundles: 0, singles: 0, chance: 1 }]);

  /** `cells` leaves out the negligible ones. */
  private constructor(
    readonly rows: number,
    readonly columns: number,
    readonly cells: readonly Cell[],
  ) {}

  /** Cells in the same place add up. */
  static of(cells: readonly Cell[]): WoundChances {
    const [rows, columns] = extentOf(cells);
    const grid = new Float64Array(rows * columns);
    for (const { bundles, singles, chance } of cells) addAt(grid, bundles * columns + singles, chance);
    return WoundChances.fromGrid(grid, columns);
  }

  /** One of several cases, each with its chance. */
  static mix(cases: readonly (readonly [number, WoundChances])[], budget: Budget): WoundChances {
    for (const [, { rows, columns, cells }] of cases) {
      budget.spend(OVERHEAD + rows * columns + CELL_COST * cells.length);
    }
    return WoundChances.of(
      cases.flatMap(([weight, { cells }]) =>
        cells.map(({ bundles, singles, chance }) => ({ bundles, singles, chance: chance * weight })),
      ),
    );
  }

  private static fromGrid(grid: Float64Array, width: number): WoundChances {
    const cells: Cell[] = [];
    for (let index = 0; index < grid.length; index++) {
      const chance = grid[index] ?? 0;
      if (chance >= NEGLIGIBLE) {
        cells.push({ bundles: Math.floor(index / width), singles: index % width, chance });
      }
    }
    return new WoundChances(...extentOf(cells), cells);
  }

  /** The wounds of this and of an independent other, together. */
  plus(other: WoundChances, budget: Budget): WoundChances {
    return this === WoundChances.NONE
      ? other
      : this.plusCopies(other, other === WoundChances.NONE ? 0 : 1, budget);
  }

  /** The wounds of `count` independent copies, together. */
  times(count: number, budget: Budget): WoundChances {
    // Doubling costs the square of the table, which is less than adding copies one by one only while it is a line.
    if (count < DOUBLING_FROM || (this.rows > 1 && this.columns > 1)) {
      return count === 0 ? WoundChances.NONE : this.plusCopies(this, count - 1, budget);
    }
    const half = this.times(count >> 1, budget);
    return half.plus(half, budget).plusCopies(this, count % 2, budget);
  }

  private plusCopies(other: WoundChances, copies: number, budget: Budget): WoundChances {
    if (copies === 0) return this;
    budget.spend(CELL_COST * (this.cells.length + other.cells.length) + this.rows * this.columns);
    let grid: Grid = {
      rows: this.rows,
      columns: this.columns,
      width: this.columns,
      chances: new Float64Array(this.rows * this.columns),
    };
    for (const { bundles, singles, chance } of this.cells) {
      grid.chances[bundles * grid.width + singles] = chance;
    }
    const terms = other.cells.toSorted((a, b) => b.chance - a.chance);
    for (let copy = 0; copy < copies; copy++) grid = convolve(grid, terms, other, budget);
    const sum = WoundChances.fromGrid(grid.chances, grid.width);
    budget.spend(CELL_COST * sum.cells.length);
    return sum;
  }
}

export interface Cell {
  readonly bundles: number;
  readonly singles: number;
  readonly chance: number;
}

/** A table while it is being summed. Beyond `rows` and `columns` there is nothing. */
interface Grid {
  readonly rows: number;
  readonly columns: number;
  readonly width: number;
  readonly chances: Float64Array;
}

/** `terms` come likeliest first, so that each cell can stop at its first negligible product. */
function convolve(grid: Grid, terms: readonly Cell[], extent: WoundChances, budget: Budget): Grid {
  const width = grid.columns + extent.columns - 1;
  const size = (grid.rows + extent.rows - 1) * width;
  budget.spend(OVERHEAD + 2 * size + 4 * terms.length);
  const chances = new Float64Array(size);
  const weights = new Float64Array(terms.length);
  const offsets = new Int32Array(terms.length);
  terms.forEach(({ bundles, singles, chance }, term) => {
    weights[term] = chance;
    offsets[term] = bundles * width + singles;
  });
  for (let row = 0; row < grid.rows; row++) {
    budget.spend(
      spreadRow(grid.chances, row * grid.width, grid.columns, chances, row * width, weights, offsets),
    );
  }
  return trimmed(chances, width);
}

/** The innermost loop of the odds, kept to plain numbers and typed arrays. Returns the multiplications made. */
function spreadRow(
  from: Float64Array,
  start: number,
  length: number,
  to: Float64Array,
  first: number,
  weights: Float64Array,
  offsets: Int32Array,
): number {
  let work = 0;
  for (let column = 0; column < length; column++) {
    const own = from[start + column] ?? 0;
    if (own < NEGLIGIBLE) continue;
    let term = 0;
    for (; term < weights.length; term++) {
      const product = own * (weights[term] ?? 0);
      if (product < NEGLIGIBLE) break;
      addAt(to, first + column + (offsets[term] ?? 0), product);
    }
    work += term + 1;
  }
  return work;
}

function trimmed(chances: Float64Array, width: number): Grid {
  let last = chances.length - 1;
  while (last > 0 && chances[last] === 0) last -= 1;
  const rows = Math.floor(last / width) + 1;
  let columns = 1;
  for (let row = 0; row < rows; row++) {
    let column = width;
    while (column > columns && chances[row * width + column - 1] === 0) column -= 1;
    columns = column;
  }
  return { rows, columns, width, chances };
}

function extentOf(cells: readonly Cell[]): [rows: number, columns: number] {
  let rows = 1;
  let columns = 1;
  for (const { bundles, singles } of cells) {
    rows = Math.max(rows, bundles + 1);
    columns = Math.max(columns, singles + 1);
  }
  return [rows, columns];
}

function addAt(chances: Float64Array, index: number, chance: number): void {
  chances[index] = (chances[index] ?? 0) + chance;
}
