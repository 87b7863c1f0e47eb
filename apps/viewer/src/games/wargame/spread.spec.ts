import { spread } from './spread';

describe('spreading pieces', () => {
  it('leaves a piece that touches no other where its unit stands', () => {
    const points = [
      { x: 1, y: 1 },
      { x: 4, y: 1 },
    ];
    expect(spread(points, 3)).toEqual(points);
  });

  it('moves two in melee apart equally', () => {
    expect(
      spread(
        [
          { x: 10, y: 5 },
          { x: 11, y: 5 },
        ],
        3,
      ),
    ).toEqual([
      { x: 9, y: 5 },
      { x: 12, y: 5 },
    ]);
  });

  it('parts a crowd, even at one point', () => {
    const placed = spread(
      [
        { x: 5, y: 5 },
        { x: 5, y: 5 },
        { x: 6, y: 5 },
        { x: 5, y: 6 },
      ],
      3,
    );
    const gaps = placed.flatMap((a, index) =>
      placed.slice(index + 1).map((b) => Math.hypot(a.x - b.x, a.y - b.y)),
    );
    expect(Math.min(...gaps)).toBeGreaterThan(2.9);
  });
});
