import { healthSeries } from './health-series';

describe('health over time', () => {
  it('sums each group at every change, from the first turn to the latest event', () => {
    const ayla = [
      { version: 2, health: 10 },
      { version: 7, health: 4 },
    ];
    const summons = [{ version: 9, health: 5 }];
    const orc = [{ version: 3, health: 8 }];
    expect(healthSeries([[ayla, summons], [orc]], 5, 12)).toEqual([
      { version: 5, s0: 10, s1: 8 },
      { version: 7, s0: 4, s1: 8 },
      { version: 9, s0: 9, s1: 8 },
      { version: 12, s0: 9, s1: 8 },
    ]);
  });

  it('thins a long battle, and keeps its end', () => {
    const changes = Array.from({ length: 5000 }, (_, index) => ({
      version: index + 1,
      health: 4999 - index,
    }));
    const series = healthSeries([[changes]], 1, 5000);
    expect(series.length).toBeLessThan(300);
    expect(series.at(-1)).toEqual({ version: 5000, s0: 0 });
  });
});
