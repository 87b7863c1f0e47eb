import type { Estimate } from '@skald/engine';
import { csvOf } from '../csv';
import type { BalanceReply, DiceReply } from './report-schemas';

const DICE_COLUMNS = [
  'sides',
  'count',
  'mean',
  'expected',
  'z',
  'chiSquare',
  'p',
  'chance',
  'verdict',
  'summary',
  'faces',
];

const BALANCE_COLUMNS = [
  ...['ruleset', 'contentHash', 'section', 'kind', 'id', 'battles', 'aborted', 'draws', 'teams', 'wins'],
  ...['winRate', 'winRateLow', 'winRateHigh', 'rounds', 'roundsLow', 'roundsHigh'],
  ...['uses', 'damage', 'dropped', 'expected'],
];

export function diceCsv({ dice }: DiceReply): string {
  return csvOf(
    DICE_COLUMNS,
    dice.map((die) => ({ ...die, faces: die.faces.join(' ') })),
  );
}

/** One table, whose `section` says what a row is. */
export function balanceCsv({ groups }: BalanceReply): string {
  const rows = groups.flatMap(({ ruleset, contentHash, fighters, uses, loot, ...overall }) =>
    [
      { section: 'overall', ...overall, ...spread('rounds', overall.rounds) },
      ...fighters.map((row) => ({
        section: 'fighters',
        ...row,
        ...spread('winRate', row.winRate),
        ...spread('rounds', row.rounds),
      })),
      ...uses.map((row) => ({ section: 'uses', ...row })),
      ...loot.map((row) => ({ section: 'loot', ...row })),
    ].map((row) => ({ ruleset, contentHash, ...row })),
  );
  return csvOf(BALANCE_COLUMNS, rows);
}

function spread(name: string, estimate: Estimate | null): object {
  return { [name]: estimate?.value, [`${name}Low`]: estimate?.low, [`${name}High`]: estimate?.high };
}
