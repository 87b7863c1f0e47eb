import type { Region } from '@skald/wargame';

/** SVG paths for the squares around a region's points, and for their outline. */
export function pathsOf({ step, rows }: Region): { area: string; outline: string } {
  const half = step / 2;
  const rounded = (inches: number): number => Number(inches.toFixed(2));
  const spans = rows.map(({ runs }) =>
    runs.map(([from, to]) => [rounded(from - half), rounded(to + half)] as const),
  );
  const area: string[] = [];
  const outline: string[] = [];
  const rule = (y: number, edges: number[]): void => {
    // Between two rows, the outline runs wherever just one of them is inside: from every other edge to the next.
    edges.sort((a, b) => a - b).forEach((x, index) => outline.push(index % 2 === 0 ? `M${x} ${y}` : `H${x}`));
  };
  rows.forEach(({ y }, row) => {
    const [top, bottom, own] = [rounded(y - half), rounded(y + half), spans[row] ?? []];
    for (const [left, right] of own) {
      area.push(`M${left} ${top}H${right}V${bottom}H${left}Z`);
      outline.push(`M${left} ${top}V${bottom}M${right} ${top}V${bottom}`);
    }
    if (row === 0) rule(top, own.flat());
    rule(bottom, [...own, ...(spans[row + 1] ?? [])].flat());
  });
  return { area: area.join(''), outline: outline.join('') };
}
