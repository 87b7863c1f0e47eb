import { printable } from '@skald/engine';

const BAR_WIDTH = 40;

export function percent(rate: number): string {
  return `${(rate * 100).toFixed(1)}%`;
}

/** Lines up columns: the first to the left, and the rest, which are figures, to the right. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map(printable));
  const widthOf = (column: number): number => Math.max(...cells.map((row) => row[column]?.length ?? 0));
  const widths = Array.from({ length: Math.max(0, ...cells.map((row) => row.length)) }, (_, column) =>
    widthOf(column),
  );
  return cells.map((row) =>
    `  ${row.map((cell, column) => (column === 0 ? cell.padEnd(widths[0] ?? 0) : cell.padStart(widths[column] ?? 0))).join('  ')}`.trimEnd(),
  );
}

const MAX_BARS = 24;

/** The chances of whole amounts, in ascending order. Tails too thin to see are left off, and a wide range is grouped. */
export function barChart(chances: readonly (readonly [amount: number, chance: number])[]): string[] {
  const highest = chances.reduce((most, [, chance]) => Math.max(most, chance), 0);
  const visible = chances.filter(([, chance]) => chance >= highest / 500);
  const [lowest, span] = [visible[0]?.[0] ?? 0, (visible.at(-1)?.[0] ?? 0) - (visible[0]?.[0] ?? 0) + 1];
  const step = Math.ceil(span / MAX_BARS);
  const bars = Array.from({ length: Math.ceil(span / step) }, (_, i) => {
    const [from, to] = [lowest + i * step, lowest + (i + 1) * step - 1];
    const chance = chances.reduce(
      (sum, [amount, part]) => (amount >= from && amount <= to ? sum + part : sum),
      0,
    );
    return { label: from === to ? String(from) : `${from}-${to}`, chance };
  });
  const tallest = Math.max(...bars.map(({ chance }) => chance));
  return table(bars.map(({ label, chance }) => ['', label, percent(chance)])).map((line, i) =>
    `${line.slice(2)}  ${'█'.repeat(Math.round(((bars[i]?.chance ?? 0) / tallest) * BAR_WIDTH))}`.trimEnd(),
  );
}
