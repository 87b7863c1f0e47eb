import fc from 'fast-check';
import { cellsOf, directionSchema, directionTo, STEPS } from './shapes';
import { hasLineOfSight } from './sight';

const gridOf = (rows) => ({ width: rows[0].length, height: rows.length, rows });
const open = gridOf(Array(11).fill('.'.repeat(11)));
const center = { x: 5, y: 5 };

describe('shapes', () => {
  it.each([
    ['Circle', 13, 29],
    ['Square', 25, 49],
    ['Ring', 8, 16],
    ['Line', 3, 4],
    ['Cone', 8, 15],
  ] as const)(
    'a %s has %i cells at radius 2 and %i at 3, whichever way it points',
    (shape, atTwo, atThree) => {
      for (const direction of directionSchema.options) {
        expect([2, 3].map((radius) => cellsOf(open, { shape, radius, center, direction }).length)).toEqual([
          atTwo,
          atThree,
        ]);
      }
    },
  );

  it('points a line from its cell, and a cone from beside it', () => {
    expect(cellsOf(open, { shape: 'Line', radius: 1, center, direction: 'ne' })).toEqual([
      { x: 6, y: 4 },
      center,
    ]);
    expect(cellsOf(open, { shape: 'Cone', radius: 1, center, direction: 's' })).toEqual(
      [4, 5, 6].map((x) => ({ x, y: 6 })),
    );
  });

  it('are clipped to the grid', () => {
    expect(
      cellsOf(open, { shape: 'Square', radius: 2, center: { x: 0, y: 10 }, direction: 'e' }),
    ).toHaveLength(9);
  });

  it('point east when caster and cell coincide', () => {
    expect(directionTo(center, center)).toBe('e');
  });

  it('otherwise point in the nearest of the eight directions', () => {
    const offset = fc.integer({ min: -30, max: 30 });
    fc.assert(
      fc.property(offset, offset, (x, y) => {
        fc.pre(x !== 0 || y !== 0);
        const alignment = (step) => (step.x * x + step.y * y) / Math.hypot(step.x, step.y);
        expect(alignment(STEPS[directionTo({ x: 0, y: 0 }, { x, y })])).toBe(
          Math.max(...Object.values(STEPS).map(alignment)),
        );
      }),
    );
  });
});

describe('sight', () => {
  it.each([
    ['is blocked by a wall between', ['.#.'], false],
    ['passes difficult terrain', ['.~.'], true],
    ["grazes one wall's corner", ['.#', '..'], true],
    ['does not slip between two walls that meet', ['.#', '#.'], false],
    ['is blocked by any cell that the line crosses', ['...', '.#.'], false],
  ])('%s', (_, rows, isClear) => {
    const grid = gridOf(rows);
    expect(hasLineOfSight(grid, { x: 0, y: 0 }, { x: grid.width - 1, y: grid.height - 1 })).toBe(isClear);
  });

  it('is symmetric, among walls and fog', () => {
    const row = fc.string({
      unit: fc.constantFrom('.', '.', '.', '.', '#', '~'),
      minLength: 8,
      maxLength: 8,
    });
    const cell = fc.record({ x: fc.nat(7), y: fc.nat(7) });
    fc.assert(
      fc.property(fc.array(row, { minLength: 8, maxLength: 8 }), cell, cell, (rows, a, b) => {
        const isFog = (x, y) => rows[y][x] === '~';
        expect(hasLineOfSight(gridOf(rows), a, b, isFog)).toBe(hasLineOfSight(gridOf(rows), b, a, isFog));
      }),
      { numRuns: 1000 },
    );
  });
});
