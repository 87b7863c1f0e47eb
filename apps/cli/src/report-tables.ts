import { compareText, plural } from '@skald/engine';
import type { BalanceReply, DiceReply } from '@skald/server';
import { percent, table } from './charts';

type Group = BalanceReply['groups'][number];

const NONE = 'No battle passes the filters. Practice battles need --practice, and imports --inherited.';

export function describeDice({ battles, dice, summary }: DiceReply): string[] {
  if (battles === 0) return [NONE];
  const rows = dice.map(({ sides, count, mean, expected, z, p, verdict }) => [
    `d${sides}`,
    String(count),
    ...[mean, expected, z].map((value) => value.toFixed(2)),
    p === null ? '' : p.toPrecision(2),
    verdict ?? 'too few rolls',
  ]);
  const odd = dice.filter(({ verdict }) => verdict !== null && verdict !== 'ordinary');
  return [
    `${plural(
      dice.reduce((sum, { count }) => sum + count, 0),
      'roll',
    )} in ${plural(battles, 'battle')}`,
    ...section(['Die', 'rolls', 'mean', 'expected', 'z', 'p', 'verdict'], rows),
    '',
    summary,
    ...odd.map((die) => `  d${die.sides} by itself: ${die.summary}`),
  ];
}

export function describeBalance({ groups }: BalanceReply): string[] {
  if (groups.length === 0) return [NONE];
  return [...new Set(groups.map(({ ruleset }) => ruleset))].flatMap((ruleset, index) => [
    ...(index > 0 ? [''] : []),
    ...describeRuleset(groups.filter((group) => group.ruleset === ruleset)),
  ]);
}

/** With several contents, each thing has a row for each, one under another. */
function describeRuleset(groups: readonly Group[]): string[] {
  const hashOf = ({ contentHash }: Group): string[] =>
    contentHash === undefined ? [] : [contentHash.slice(0, 8)];
  const each = <Row extends { kind: string; id: string }>(
    [title = '', ...columns]: readonly string[],
    rowsOf: (group: Group) => readonly Row[],
    cellsOf: (row: Row) => (string | number)[],
  ): string[] => {
    const rows = groups
      .flatMap((group) =>
        rowsOf(group).map((row) => [`${row.kind} ${row.id}`, ...hashOf(group), ...cellsOf(row).map(String)]),
      )
      .sort(([a = ''], [b = '']) => compareText(a, b));
    return section([title, ...(groups[0]?.contentHash === undefined ? [] : ['content']), ...columns], rows);
  };
  return [
    ...groups.map(({ ruleset, contentHash, battles, draws, aborted, rounds }) => {
      const length = rounds ? `, ${rounds.value.toFixed(1)} rounds on average` : '';
      const name = contentHash === undefined ? ruleset : `${ruleset} ${contentHash}`;
      return `${name}: ${plural(battles, 'battle')}${length}, ${plural(draws, 'draw')}; ${aborted} aborted and left out`;
    }),
    ...each(
      ['Fighter', 'battles', 'wins', '95% interval', 'rounds'],
      ({ fighters }) => fighters,
      ({ battles, winRate, rounds }) => [
        battles,
        percent(winRate.value),
        `${percent(winRate.low)} to ${percent(winRate.high)}`,
        rounds.value.toFixed(1),
      ],
    ),
    ...each(
      ['Used', 'battles', 'uses', 'damage', 'a use'],
      ({ uses }) => uses,
      ({ battles, uses, damage }) => [
        battles,
        uses,
        damage,
        uses === 0 || damage === 0 ? '' : (damage / uses).toFixed(1),
      ],
    ),
    ...each(
      ['Loot', 'dropped', 'expected'],
      ({ loot }) => loot,
      ({ dropped, expected }) => [dropped, expected.toFixed(1)],
    ),
  ];
}

function section(header: readonly string[], rows: readonly string[][]): string[] {
  return rows.length === 0 ? [] : ['', ...table([header, ...rows])];
}
