import type { MatchupCell } from '@skald/client';
import { figure, percent } from '../shell/wording';

export type Attack = 'shooting' | 'charge';

/** A figure that each cell of the table has. */
export interface Measure {
  readonly id: string;
  readonly label: string;
  /** Null where there is none, as for each point of a unit that is free. */
  readonly of: (matchup: MatchupCell) => number | null;
  readonly isChance?: true;
  /** It is what the attacker loses, so more is worse. */
  readonly isLoss?: true;
  readonly decimals: number;
}

const CHANCE = { isChance: true, decimals: 0 } as const;

function harmBy(attack: Attack): [Measure, ...Measure[]] {
  return [
    {
      id: 'points',
      label: 'Points removed for each point spent',
      of: (cell) => cell[attack].pointsPerPoint,
      decimals: 2,
    },
    { id: 'wounds', label: 'Mean wounds', of: (cell) => cell[attack].wounds.mean, decimals: 1 },
    { id: 'kills', label: 'Mean kills', of: (cell) => cell[attack].kills.mean, decimals: 1 },
    { id: 'destroy', label: 'Chance to destroy', of: (cell) => cell[attack].destroyChance, ...CHANCE },
  ];
}

const MORALE: Measure[] = [
  {
    id: 'shaken',
    label: 'Chance that the defender is Shaken',
    of: ({ charge }) => charge.shakenChance,
    ...CHANCE,
  },
  {
    id: 'routed',
    label: 'Chance that the defender is routed',
    of: ({ charge }) => charge.routChance,
    ...CHANCE,
  },
];

function loss(
  id: string,
  label: string,
  of: (losses: MatchupCell['charge']['attacker']) => number,
  form: Pick<Measure, 'isChance' | 'decimals'>,
): Measure {
  return { id: `charger-${id}`, label, of: ({ charge }) => of(charge.attacker), isLoss: true, ...form };
}

export const MEASURES: Readonly<Record<Attack, readonly [Measure, ...Measure[]]>> = {
  shooting: harmBy('shooting'),
  charge: [
    ...harmBy('charge'),
    ...MORALE,
    loss('points', 'Points that the charger loses', ({ pointsRemoved }) => pointsRemoved, { decimals: 0 }),
    loss('wounds', 'Wounds that the charger takes', ({ wounds }) => wounds.mean, { decimals: 1 }),
    loss('kills', 'Models that the charger loses', ({ kills }) => kills.mean, { decimals: 1 }),
    loss('destroy', 'Chance that the charger is destroyed', ({ destroyChance }) => destroyChance, CHANCE),
    loss('shaken', 'Chance that the charger is Shaken', ({ shakenChance }) => shakenChance, CHANCE),
    loss('routed', 'Chance that the charger is routed', ({ routChance }) => routChance, CHANCE),
  ],
};

/** A measure that only a charge has gives way to the first when shooting is on show. */
export function measureOf(attack: Attack, measureId: string): Measure {
  return MEASURES[attack].find(({ id }) => id === measureId) ?? MEASURES[attack][0];
}

export function textOf({ isChance, decimals }: Measure, value: number | null): string {
  if (value === null) return 'n/a';
  return isChance ? percent(value, decimals) : figure(value, decimals);
}

export const IMPOSSIBLE: Readonly<Record<Attack, string>> = {
  shooting: 'No weapon has the range',
  charge: 'Out of reach, or not allowed',
};
