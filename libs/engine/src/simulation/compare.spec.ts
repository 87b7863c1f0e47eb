import { estimateMean, estimateRate } from '../rules';
import { compareReports } from './compare';
import type { SimulationReport } from './report';

const times = (count: number, ...values: number[]) =>
  Array.from({ length: count }, (_, i) => values[i % values.length]);

function meanOf(values: number[], runs = values.length) {
  const sum = (power: number) => BigInt(values.reduce((total, value) => total + value ** power, 0));
  return estimateMean({ sum: sum(1), squares: sum(2) }, runs);
}

/** A thousand runs, with what an imp dealt in those that it was in, and the gold of those that had any. */
function reportWith({ dealt = times(1000, 1), survived = 0, gold = [] as number[] }): SimulationReport {
  const damage = meanOf(dealt);
  const imp = { id: 'imp', runs: dealt.length, survivalRate: estimateRate(survived, dealt.length) };
  const loot = {
    group: 'loot',
    id: 'gold',
    perRun: meanOf(gold, 1000),
    rate: estimateRate(gold.length, 1000),
  };
  return {
    runs: 1000,
    teams: [],
    drawRate: estimateRate(0, 1000),
    rounds: { mean: meanOf(times(1000, 3)) },
    combatants: [{ ...imp, damageDealt: damage, damageTaken: damage }],
    totals: gold.length > 0 ? [loot] : [],
  } as unknown as SimulationReport;
}

type Side = Parameters<typeof reportWith>[0];
const changeIn = (name: string, before: Side, after: Side) =>
  compareReports(reportWith(before), reportWith(after)).find(({ measure }) => measure === name);

describe('comparing simulations', () => {
  const verdicts = {
    'too few': { tooFew: true, beyondNoise: false },
    'beyond noise': { tooFew: false, beyondNoise: true },
    noise: { tooFew: false, beyondNoise: false },
  };

  it.each<[string, Side, Side, keyof typeof verdicts]>([
    ['imp damage dealt', { dealt: [0] }, { dealt: [9, 9] }, 'too few'],
    ['imp damage dealt', { dealt: times(29, 1, 2) }, { dealt: times(500, 8, 9) }, 'too few'],
    ['imp damage dealt', { dealt: times(30, 1, 2) }, { dealt: times(30, 8, 9) }, 'beyond noise'],
    ['imp damage dealt', { dealt: times(30, 1) }, { dealt: times(30, 2) }, 'beyond noise'],
    ['imp damage dealt', {}, {}, 'noise'],
    ['imp damage dealt', {}, { dealt: times(1000, 0, 2) }, 'noise'],
    ['imp damage dealt', {}, { dealt: [...times(995, 1), ...times(5, 2)] }, 'too few'],
    ['imp damage dealt', {}, { dealt: [...times(990, 1), ...times(10, 2)] }, 'beyond noise'],
    ['imp survives', { dealt: times(9, 1) }, { survived: 1000 }, 'too few'],
    ['imp survives', { dealt: times(10, 1) }, { survived: 1000 }, 'beyond noise'],
    ['loot gold', {}, { gold: times(9, 5) }, 'too few'],
    ['loot gold', {}, { gold: times(10, 5, 9) }, 'beyond noise'],
  ])('judges %s (%#)', (name, before, after, verdict) => {
    expect(changeIn(name, before, after)).toMatchObject(verdicts[verdict]);
    expect(changeIn(name, after, before)).toMatchObject(verdicts[verdict]);
  });

  it('gives the runs behind each measure', () => {
    expect(changeIn('imp survives', { dealt: [1] }, { dealt: [1, 1], survived: 2 })).toMatchObject({
      runs: { before: 1, after: 2 },
      happened: { before: 0, after: 2 },
    });
    expect(changeIn('loot gold', { gold: [1, 2, 3] }, {})).toMatchObject({
      runs: { before: 1000, after: 1000 },
      happened: { before: 3, after: 0 },
    });
  });
});
