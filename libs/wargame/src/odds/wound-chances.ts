import type { Budget } from './budget';

/** Far below what a double can add to 1. Dropping such tails keeps endless chains of dice short. */
const NEGLIGIBLE = 1e-24;
/** What making a table costs, in multiplications. */
const OVERHEAD = 100;

/** The joint chances of so many bundles (rows) and so many single wounds (columns). */
export class WoundChances {
  private constructor(
    readonly rows: number,
    readonly columns: number,
    private readonly cells: number[],
  ) {}

  static readonly NONE = WoundChances.certain(0, 0);

  static certain(bundles: number, singles: number): WoundChances {
    const chances = WoundChances.empty(bundles + 1, singles + 1);
    chances.cells[chances.cells.length - 1] = 1;
    return chances;
  }

  /** One of several cases, each with its chance. */
  static mix(cases: readonly (readonly [number, WoundChances])[], budget: Budget): WoundChances {
    const rows = Math.max(...cases.map(([, { rows: own }]) => own));
    const columns = Math.max(...cases.map(([, { columns: own }]) => own));
    budget.spend(OVERHEAD + rows * columns * cases.length);
    const mixed = WoundChances.empty(rows, columns);
    for (const [chance, part] of cases) mixed.add(part, chance, 0, 0);
    return mixed;
  }

  private static empty(rows: number, columns: number): WoundChances {
    return new WoundChances(rows, columns, new Array<number>(rows * columns).fill(0));
  }

  at(bundles: number, singles: number): number {
    return this.cells[bundles * this.columns + singles] ?? 0;
  }

  /** The wounds of this and of an independent other, together. */
  plus(other: WoundChances, budget: Budget): WoundChances {
    if (other === WoundChances.NONE) return this;
    if (this === WoundChances.NONE) return other;
    const [rows, columns] = [this.rows + other.rows - 1, this.columns + other.columns - 1];
    budget.spend(OVERHEAD + 4 * rows * columns);
    const sum = WoundChances.empty(rows, columns);
    other.cells.forEach((chance, cell) => {
      if (chance < NEGLIGIBLE) return;
      budget.spend(this.cells.length + 4 * this.rows);
      sum.add(this, chance, Math.floor(cell / other.columns), cell % other.columns);
    });
    return sum.trimmed();
  }

  /** The wounds of `count` independent copies, together. */
  times(count: number, budget: Budget): WoundChances {
    // Doubling costs the square of the table, which is less than adding copies one by one only while it is a line.
    if (count > 1 && count % 2 === 0 && (this.rows === 1 || this.columns === 1)) {
      const half = this.times(count / 2, budget);
      return half.plus(half, budget);
    }
    let sum = WoundChances.NONE;
    for (let copy = 0; copy < count; copy++) sum = sum.plus(this, budget);
    return sum;
  }

  private add(part: WoundChances, weight: number, firstRow: number, firstColumn: number): void {
    const { cells } = this;
    for (let row = 0, from = 0; row < part.rows; row++) {
      let to = (firstRow + row) * this.columns + firstColumn;
      for (let column = 0; column < part.columns; column++, from++, to++) {
        cells[to] = (cells[to] ?? 0) + weight * (part.cells[from] ?? 0);
      }
    }
  }

  private trimmed(): WoundChances {
    let [rows, columns] = [1, 1];
    for (let row = 0, cell = 0; row < this.rows; row++) {
      for (let column = 0; column < this.columns; column++, cell++) {
        if ((this.cells[cell] ?? 0) < NEGLIGIBLE) continue;
        rows = row + 1;
        if (column >= columns) columns = column + 1;
      }
    }
    if (rows === this.rows && columns === this.columns) return this;
    const trimmed = WoundChances.empty(rows, columns);
    for (let row = 0, cell = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) trimmed.cells[cell++] = this.at(row, column);
    }
    return trimmed;
  }
}
