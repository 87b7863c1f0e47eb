import { z } from 'zod';
import { chiSquareTail, normalTails, ofLeast } from './chance';
import { addCount, countOf, subjectsOf } from './counts';
import type { Counts } from './counts';
import { faceRangesOf, MAX_FACES } from './fair-counts';

/** With fewer rolls than this for each face, the chi-square distribution is no guide. */
const ROLLS_PER_FACE = 5;

const UNUSUAL = 0.05;
const SUSPICIOUS = 0.001;

const judgement = {
  chance: z
    .number()
    .nullable()
    .describe('How often fair dice look this odd, with every test that was made allowed for'),
  verdict: z
    .enum(['ordinary', 'unusual', 'suspicious'])
    .nullable()
    .describe(
      '`unusual` for a `chance` under 1 in 20, `suspicious` under 1 in 1,000, and null for too few rolls',
    ),
  summary: z.string(),
};
type Judgement = z.infer<z.ZodObject<typeof judgement>>;

const dieSchema = z
  .object({
    sides: z.int(),
    count: z.int(),
    faces: z
      .array(z.int())
      .describe('How often each came up, from 1. Above 100 sides, each hundredth of them'),
    mean: z.number(),
    expected: z.number().describe("A fair die's mean"),
    z: z.number().describe('How many standard errors `mean` is above `expected`'),
    chiSquare: z.number(),
    p: z.number().nullable().describe('The chance of faces this uneven. Null with under 5 rolls for each'),
    ...judgement,
  })
  .meta({ id: 'DieReport' });
export type DieReport = z.infer<typeof dieSchema>;

export const diceReportSchema = z.object({ battles: z.int(), dice: z.array(dieSchema), ...judgement });
export type DiceReport = z.infer<typeof diceReportSchema>;

export function countDie(counts: Counts, sides: number, face: number): void {
  if (sides < 2) return;
  addCount(counts, ['face', sides, Math.floor(((face - 1) * Math.min(sides, MAX_FACES)) / sides)]);
  addCount(counts, ['pips', sides], face);
}

export function diceReportOf(counts: Readonly<Counts>): DiceReport {
  const dice = subjectsOf(counts, 'pips')
    .map(([sides]) => dieReportOf(counts, Number(sides)))
    .sort((a, b) => a.sides - b.sides);
  return { battles: countOf(counts, 'battles'), dice, ...judgeAll(dice) };
}

function dieReportOf(counts: Readonly<Counts>, sides: number): DieReport {
  const ranges = Math.min(sides, MAX_FACES);
  const faces = Array.from({ length: ranges }, (_, range) => countOf(counts, 'face', sides, range));
  const count = faces.reduce((sum, rolls) => sum + rolls);
  const due = faceRangesOf(sides).map(({ first, last }) => (count * (last - first + 1)) / sides);
  const chiSquare = due.reduce((sum, fair, range) => sum + ((faces[range] ?? 0) - fair) ** 2 / fair, 0);

  const [mean, expected] = [countOf(counts, 'pips', sides) / count, (sides + 1) / 2];
  const z = (mean - expected) / Math.sqrt((sides * sides - 1) / 12 / count);
  const figures = { sides, count, faces, mean, expected, z, chiSquare };
  const needed = Math.ceil((ROLLS_PER_FACE * sides) / Math.floor(sides / ranges));
  if (count < needed) {
    const summary = `Too few rolls to judge: a d${sides} takes ${needed}, and it has ${count}.`;
    return { ...figures, p: null, chance: null, verdict: null, summary };
  }
  const [p, ofMean] = [chiSquareTail(chiSquare, ranges - 1), normalTails(z)];
  // The test of the mean finds a die that leans high long before that of the faces does. For a coin they are one test.
  const chance = ofLeast(Math.min(p, ofMean), sides === 2 ? 1 : 2);
  const oddity = ofMean < p ? `this ${z > 0 ? 'high' : 'low'}` : 'this unevenly';
  return { ...figures, p, ...judge(chance, `a fair d${sides} falls ${oddity}`) };
}

function judgeAll(dice: readonly DieReport[]): Judgement {
  const chances = dice.flatMap(({ chance }) => chance ?? []);
  if (chances.length === 0) return { chance: null, verdict: null, summary: 'Too few rolls to judge.' };
  return judge(ofLeast(Math.min(...chances), chances.length), 'fair dice look this odd');
}

function judge(chance: number, happening: string): Judgement {
  const verdict = chance < SUSPICIOUS ? 'suspicious' : chance < UNUSUAL ? 'unusual' : 'ordinary';
  const words = {
    ordinary: 'Ordinary',
    unusual: 'Unusual, but luck can do it',
    suspicious: 'Hard to put down to luck',
  };
  return { chance, verdict, summary: `${words[verdict]}: ${happening} ${howOften(chance)}.` };
}

function howOften(chance: number): string {
  if (chance > 0.5) return 'more often than not';
  if (chance < 1e-9) return 'less than 1 time in a billion';
  return `about 1 time in ${Number((1 / chance).toPrecision(chance > 0.1 ? 1 : 2)).toLocaleString('en-US')}`;
}
