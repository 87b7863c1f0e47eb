import { CommittedDice } from '../dice/committed-dice';
import { Seed } from '../dice/seed';
import { chiSquareTail, normalTails } from './chance';
import type { Counts } from './counts';
import { countDie, diceReportOf } from './dice-report';

const diceOf = (seed: string) => new CommittedDice(Seed.fromText(seed), 'dice', 1, '');

function reportOn(rolls: Record<number, number[]>) {
  const counts: Counts = {};
  for (const [sides, faces] of Object.entries(rolls)) {
    for (const face of faces) countDie(counts, Number(sides), face);
  }
  return diceReportOf(counts);
}

const fallen = (times: number[]) => times.flatMap((count, face) => Array<number>(count).fill(face + 1));

describe('the chance of a chi-square', () => {
  // Upper-tail critical values, from section 1.3.6.7.4 of the NIST/SEMATECH e-Handbook of Statistical Methods.
  it.each([
    [1, 2.706, 3.841, 6.635, 10.828],
    [2, 4.605, 5.991, 9.21, 13.816],
    [3, 6.251, 7.815, 11.345, 16.266],
    [5, 9.236, 11.07, 15.086, 20.515],
    [7, 12.017, 14.067, 18.475, 24.322],
    [9, 14.684, 16.919, 21.666, 27.877],
    [11, 17.275, 19.675, 24.725, 31.264],
    [19, 27.204, 30.144, 36.191, 43.82],
    [99, 117.407, 123.225, 134.642, 148.23],
  ])('is the published one with %d degrees of freedom', (degrees, ...critical) => {
    [0.1, 0.05, 0.01, 0.001].forEach((p, i) =>
      expect(chiSquareTail(critical[i], degrees) / p).toBeCloseTo(1, 2.8),
    );
  });

  it.each([
    [5, 1.145, 0.554],
    [19, 10.117, 7.633],
  ])('is the published one in the lower tail with %d', (degrees, at95, at99) => {
    expect(chiSquareTail(at95, degrees)).toBeCloseTo(0.95, 3);
    expect(chiSquareTail(at99, degrees)).toBeCloseTo(0.99, 3);
  });

  it('keeps its digits on both sides of where its method changes, and far out', () => {
    // With 2 or 4 degrees of freedom it has a closed form.
    for (const x of [0.01, 1, 3.99, 4, 5.99, 6, 50, 1000]) {
      expect(chiSquareTail(x, 2) / Math.exp(-x / 2)).toBeCloseTo(1, 10);
      expect(chiSquareTail(x, 4) / (Math.exp(-x / 2) * (1 + x / 2))).toBeCloseTo(1, 10);
    }
    expect(normalTails(1.959964)).toBeCloseTo(0.05, 7);
    expect([chiSquareTail(0, 5), chiSquareTail(1e9, 5)]).toEqual([1, 0]);
  });
});

describe('a dice report', () => {
  it('gives the figures of a d6', () => {
    const [die] = reportOn({ 6: fallen([5, 8, 9, 8, 10, 20]) }).dice;
    expect(die).toMatchObject({
      sides: 6,
      count: 60,
      faces: [5, 8, 9, 8, 10, 20],
      mean: 250 / 60,
      expected: 3.5,
    });
    expect(die.chiSquare).toBeCloseTo(13.4, 10);
    expect(die.p).toBeCloseTo(0.0199, 4);
    expect(die.z).toBeCloseTo(40 / Math.sqrt(175), 10);
    expect(die.summary).toBe('Unusual, but luck can do it: a fair d6 falls this high about 1 time in 200.');
  });

  it('gives no verdict on too few rolls, however they fell', () => {
    const report = reportOn({ 20: Array(99).fill(20) });
    expect(report).toMatchObject({ verdict: null, chance: null, summary: 'Too few rolls to judge.' });
    expect(report.dice[0]).toMatchObject({ p: null, verdict: null, mean: 20 });
    expect(reportOn({ 20: Array(100).fill(20) }).verdict).toBe('suspicious');
  });

  it('finds nothing odd in a large die whose ranges are of unequal size', () => {
    const [die] = reportOn({ 150: fallen(Array(150).fill(5)) }).dice;
    expect([die.faces.length, die.chiSquare, die.z, die.verdict]).toEqual([100, 0, 0, 'ordinary']);
  });

  it.each([
    ['rerolls its ones', (roll: () => number) => [roll(), roll()].find((face) => face > 1) ?? 1],
    [
      'takes the better of two, one time in four',
      (roll: () => number) => (roll() > 15 ? Math.max(roll(), roll()) : roll()),
    ],
  ])('flags a d20 that %s', (_, loaded) => {
    const dice = diceOf('loaded');
    const report = reportOn({
      20: Array.from({ length: 2000 }, () => loaded(() => dice.roll(20))),
      6: Array.from({ length: 2000 }, () => dice.roll(6)),
    });
    expect([report.verdict, ...report.dice.map(({ verdict }) => verdict)]).toEqual([
      'suspicious',
      'ordinary',
      'suspicious',
    ]);
  });

  it('flags about as many honest characters as chance would', () => {
    const reports = Array.from({ length: 3000 }, (_, character) => {
      const dice = diceOf(`character ${character}`);
      const roll = (count: number, sides: number) => Array.from({ length: count }, () => dice.roll(sides));
      return reportOn({ 20: roll(150, 20), 8: roll(80, 8), 6: roll(40, 6), 100: roll(5, 100) });
    });
    const share = (isFlagged: (report: (typeof reports)[0]) => boolean) =>
      reports.filter(isFlagged).length / reports.length;
    // Three standard errors of 5% in 3,000 are 1.2%.
    expect(Math.abs(share(({ verdict }) => verdict !== 'ordinary') - 0.05)).toBeLessThan(0.012);
    expect(Math.abs(share(({ dice }) => dice[2].p! < 0.05) - 0.05)).toBeLessThan(0.012);
    expect(share(({ verdict }) => verdict === 'suspicious')).toBeLessThan(0.003);
  });
});
