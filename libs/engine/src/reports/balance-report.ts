import { z } from 'zod';
import { compareText, estimateMean, estimateRate, estimateSchema } from '../rules';
import type { Estimate } from '../rules';
import { countOf, subjectsOf } from './counts';
import type { CountName, Counts } from './counts';

/** An expected amount is counted as a whole part and so many of these, since one number could overflow. */
export const PARTS_OF_ONE = 1_000_000;

const subject = { kind: z.string(), id: z.string() };
const rounds = estimateSchema.describe('The mean length of those battles');

export const balanceSchema = z.object({
  battles: z.int().describe('That have ended, and were not aborted'),
  aborted: z.int().describe('Which nothing else here counts'),
  draws: z.int(),
  rounds: estimateSchema.nullable(),
  fighters: z
    .array(
      z.object({
        ...subject,
        battles: z.int(),
        teams: z.int().describe('That fielded it. A mirror match has two'),
        wins: z.int(),
        winRate: estimateSchema.describe('Of `teams`'),
        rounds,
      }),
    )
    .describe("Each class, monster or unit, and each `seat`: a team's place in the set-up"),
  uses: z
    .array(z.object({ ...subject, battles: z.int(), uses: z.int(), damage: z.int() }))
    .describe('Each ability, combo, zone and the like'),
  loot: z.array(z.object({ ...subject, dropped: z.int(), expected: z.number() })),
});
export type Balance = z.infer<typeof balanceSchema>;

export function balanceOf(counts: Readonly<Counts>): Balance {
  const battles = countOf(counts, 'battles');
  const lengthOf = (count: number, ...name: CountName): Estimate => {
    const [sum, squares] = [countOf(counts, 'rounds', ...name), countOf(counts, 'squares', ...name)];
    return estimateMean({ sum: BigInt(sum), squares: BigInt(squares) }, count);
  };
  const each = <Row>(
    measure: string,
    rowOf: (of: (measure: string) => number, name: CountName) => Row,
  ): (Row & { kind: string; id: string })[] =>
    subjectsOf(counts, measure)
      .map(([kind, id]) => ({ kind: String(kind), id: String(id) }))
      .sort((a, b) => compareText(a.kind, b.kind) || compareText(a.id, b.id))
      .map(({ kind, id }) => ({
        kind,
        id,
        ...rowOf((other) => countOf(counts, other, kind, id), [kind, id]),
      }));

  return {
    battles,
    aborted: countOf(counts, 'aborted'),
    draws: countOf(counts, 'draws'),
    rounds: battles > 0 ? lengthOf(battles) : null,
    fighters: each('fielded', (of, name) => ({
      battles: of('fielded'),
      teams: of('teams'),
      wins: of('wins'),
      winRate: estimateRate(of('wins'), of('teams')),
      rounds: lengthOf(of('fielded'), ...name),
    })),
    uses: each('used', (of) => ({ battles: of('used'), uses: of('uses'), damage: of('damage') })),
    loot: each('looted', (of) => ({
      dropped: of('dropped'),
      expected: of('expected') + of('expectedParts') / PARTS_OF_ONE,
    })),
  };
}
