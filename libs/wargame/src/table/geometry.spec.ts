import fc from 'fast-check';
import { contains, crosses, distanceBetween, passesNear } from './geometry';

const tenths = (most: number) => fc.integer({ min: 0, max: most }).map((count) => count / 10);
const point = fc.record({ x: tenths(8), y: tenths(8) });

describe('geometry', () => {
  it('measures tenths exactly', () => {
    expect(distanceBetween({ x: 0.1, y: 0.7 }, { x: 5.5, y: 7.9 })).toBe(9);
    expect(passesNear({ x: 0.1, y: 0.1 }, { x: 4.1, y: 3.1 }, { x: 1.5, y: 2.4 }, 1)).toBe(false);
    expect(passesNear({ x: 0.1, y: 0.1 }, { x: 4.1, y: 3.1 }, { x: 1.6, y: 2.4 }, 1)).toBe(true);
  });

  it('has a line cross a rectangle just when one of its points is in it', () => {
    // Every place where such a line can meet an edge is a whole number of these steps along it.
    const steps = 840;
    fc.assert(
      fc.property(point, point, point, point, (a, b, corner, size) => {
        const area = { ...corner, width: size.x, height: size.y };
        const grown = {
          x: area.x * steps,
          y: area.y * steps,
          width: area.width * steps,
          height: area.height * steps,
        };
        let touches = false;
        for (let step = 0; step <= steps && !touches; step++) {
          touches = contains(grown, {
            x: a.x * steps + (b.x - a.x) * step,
            y: a.y * steps + (b.y - a.y) * step,
          });
        }
        return crosses(area, a, b) === touches && crosses(area, b, a) === touches;
      }),
      { numRuns: 500 },
    );
  });
});
