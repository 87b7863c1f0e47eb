import { loadContent } from '../content/load-content';
import { estimateMean, estimateRate } from '../rules';
import { duel, DUEL_FILE, DUEL_SETUP } from '../testing/duel';
import { compareReports } from './compare';
import { difference } from './estimates';
import { reportOf } from './report';
import { playRun } from './run';
import { emptyTally, mergeInto, tallyRuns } from './tally';

const planWith = (...layers: { path: string; body: string }[][]) => ({
  ruleset: duel,
  content: loadContent(duel, [[DUEL_FILE], ...layers]).content!,
  start: { setup: DUEL_SETUP },
  seed: 'saga',
});
const plan = planWith();
const report = reportOf(plan, tallyRuns(plan, 1, 400));

describe('a simulation', () => {
  it('gives the same report however its runs are split, and in whatever order the parts come', () => {
    const tally = emptyTally();
    for (const [first, last] of [
      [301, 400],
      [1, 7],
      [8, 300],
    ]) {
      mergeInto(tally, tallyRuns(plan, first, last));
    }
    expect(reportOf(plan, tally)).toEqual(report);
  });

  it('counts each run once', () => {
    expect(report.teams[0].wins + report.teams[1].wins + report.draws).toBe(400);
    expect(report.rounds.distribution.reduce((sum, { runs }) => sum + runs, 0)).toBe(400);
  });

  it('finds an even duel even', () => {
    const { low, high } = report.teams[0].winRate;
    expect([low < 0.5, high > 0.5]).toEqual([true, true]);
  });

  it('names a best and a worst run for the first team, which play out again from their numbers', () => {
    const { best, worst } = report.examples;
    expect([best.winner, worst.winner]).toEqual(['red', 'blue']);
    expect(playRun(plan, Number(worst.seed.replace('saga/', ''))).state).toMatchObject({
      winner: 'blue',
      round: worst.rounds,
    });
  });

  it('keeps a tally that does not grow with the runs', () => {
    const { amounts, scores, rounds } = tallyRuns(plan, 1, 5000);
    expect(amounts.size + scores.size + rounds.size).toBeLessThan(20);
  });

  it('tells a change that matters from noise', () => {
    const sharper = planWith([
      { path: 'weapons.json', body: '{"weapons": [{"id": "sword", "damage": "3d8"}]}' },
    ]);
    const changes = compareReports(report, reportOf(sharper, tallyRuns(sharper, 1, 400)));
    expect(changes.filter(({ beyondNoise }) => beyondNoise).map(({ measure }) => measure)).toEqual([
      'rounds',
    ]);
    expect(compareReports(report, report).some(({ beyondNoise }) => beyondNoise)).toBe(false);
  });
});

describe('95% intervals', () => {
  const near = (low: number, high: number) => ({
    low: expect.closeTo(low, 3),
    high: expect.closeTo(high, 3),
  });

  it("are Wilson's for a rate", () => {
    expect(estimateRate(50, 100)).toMatchObject(near(0.4038, 0.5962));
    expect(estimateRate(0, 10)).toMatchObject(near(0, 0.2775));
  });

  it('are the normal ones for a mean', () => {
    // 2, 4, 4, 4, 5, 5, 7, 9
    expect(estimateMean({ sum: 40n, squares: 232n }, 8)).toMatchObject({
      value: 5,
      ...near(3.5184, 6.4816),
    });
    expect(estimateMean({ sum: 1n, squares: 1n }, 4)).toMatchObject(near(0, 0.74));
  });

  it("are Newcombe's for a difference", () => {
    expect(difference(estimateRate(48, 80), estimateRate(56, 70))).toMatchObject(near(0.0524, 0.3339));
  });
});
