import { namesById } from '@skald/engine';
import { csvOf } from '@skald/server/offline';
import type { Matchup, Matchups } from '@skald/wargame';
import { percent, table } from './charts';
import { describeGaps } from './gaps';

type Losses = Matchup['charge']['attacker'];

const LOSS_COLUMNS = [
  'wounds',
  'kills',
  'destroyChance',
  'pointsRemoved',
  'shakenChance',
  'routChance',
] as const;
const own = (column: string): string => `attacker${column.charAt(0).toUpperCase()}${column.slice(1)}`;
const COLUMNS = [
  ...[
    'attackerId',
    'attacker',
    'attackerPoints',
    'defenderId',
    'defender',
    'defenderPoints',
    'attack',
    'possible',
  ],
  ...[...LOSS_COLUMNS, 'pointsPerPoint', ...LOSS_COLUMNS.map(own), 'attackerGaps', 'defenderGaps'],
];

/** A row for each pair's shot, and one for its charge. Wounds and kills are means. */
export function matchupsCsv({ attackers, defenders, matchups }: Matchups): string {
  const figures = ({ wounds, kills, ...rest }: Matchup['shooting'] | Losses): object => ({
    ...rest,
    wounds: wounds.mean,
    kills: kills.mean,
  });
  const about = (role: string, units: Matchups['attackers'], unitId: string): object => {
    const { points, gaps = [] } = units.find(({ id }) => id === unitId) ?? {};
    return {
      [`${role}Points`]: points,
      [`${role}Gaps`]: gaps.map(({ rule, kind }) => `${rule} (${kind})`).join(', '),
    };
  };
  const rows = matchups.flatMap(({ shooting, charge: { attacker: charger, ...charge }, ...names }) => {
    const pair = {
      ...names,
      ...about('attacker', attackers, names.attackerId),
      ...about('defender', defenders, names.defenderId),
    };
    const back = Object.entries(figures(charger)).map(([column, value]): [string, unknown] => [
      own(column),
      value,
    ]);
    return [
      { ...pair, attack: 'shooting', ...figures(shooting) },
      { ...pair, attack: 'charge', ...figures(charge), ...Object.fromEntries(back) },
    ];
  });
  return csvOf(COLUMNS, rows);
}

/** For each attacker, a table of its shots and one of its charges. */
export function describeMatchups({ attackers, defenders, matchups, warnings }: Matchups): string[] {
  const [attackerNames, defenderNames] = [namesById(attackers), namesById(defenders)];
  const dealt = ({ wounds, kills, destroyChance, pointsPerPoint }: Matchup['shooting']): string[] => [
    wounds.mean.toFixed(2),
    kills.mean.toFixed(2),
    percent(destroyChance),
    pointsPerPoint?.toFixed(2) ?? '-',
  ];
  const heads = ['wounds', 'kills', 'destroys', 'per point'];
  const sections = attackers.flatMap(({ id, name, points }) => {
    const row = matchups.filter(({ attackerId }) => attackerId === id);
    const target = ({ defenderId, defender }: Matchup): string => defenderNames.get(defenderId) ?? defender;
    const shots = row.map((each) => [
      target(each),
      ...(each.shooting.possible ? dealt(each.shooting) : ['too far']),
    ]);
    const charges = row.map((each) => {
      const { possible, shakenChance, routChance, attacker: back } = each.charge;
      const chances = [back.destroyChance, back.shakenChance, back.routChance].map(percent);
      return [
        target(each) + (possible ? '' : ' *'),
        ...dealt(each.charge),
        percent(shakenChance),
        percent(routChance),
        back.wounds.mean.toFixed(2),
        ...chances,
      ];
    });
    return [
      `${attackerNames.get(id) ?? name}, ${points} points`,
      ...(row.some(({ shooting }) => shooting.possible)
        ? table([['Shoots at', ...heads], ...shots])
        : ['  It has no weapon in range.']),
      ...table([
        ['Charges', ...heads, 'shakes', 'routs', 'takes', 'dies', 'is Shaken', 'is routed'],
        ...charges,
      ]),
      '',
    ];
  });
  return [
    ...sections,
    '"per point" is the points removed for each point that the attacker costs.',
    'From "takes" on, the columns are the charger\'s own wounds and chances.',
    ...(matchups.every(({ charge }) => charge.possible)
      ? []
      : ['* Out of reach, or forbidden by a rule. The figures are as if it were not.']),
    ...describeGaps([...attackers, ...defenders].flatMap(({ gaps }) => gaps)),
    ...warnings.map((warning) => `Warning: ${warning}`),
  ];
}
