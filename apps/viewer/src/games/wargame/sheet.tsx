import { Text } from '@mantine/core';
import type { Rulesets } from '@skald/client';
import { heroNames } from '@skald/wargame';
import type { ReactNode } from 'react';
import { Gaps } from '../../gaps/gap-list';
import { counted } from '../../shell/wording';
import { Entries, Figures } from '../sheet-parts';
import { conditionsOf } from './conditions';
import { standingOrdersOf } from './standing-orders';

type Examined = Rulesets['wargame']['examination'];

/** An entry for each rating that the unit has of a rule, with the number in the place of X. */
function asRated({ name, description, ratings }: Examined['rules'][number]): [string, string][] {
  if (ratings.length === 0) return [[name, description]];
  return ratings.map((rating) => [`${name}(${rating})`, description.replace(/\bX\b/g, String(rating))]);
}

export function Sheet({ examined }: { readonly examined: Examined }): ReactNode {
  const { profile, movement, weapons, rules } = examined;
  const joined = [...heroNames(profile)].map(([modelId, name]) => {
    const hasFallen = examined.models.some(({ id, woundsLeft }) => id === modelId && woundsLeft === 0);
    return `Joined by ${name}${hasFallen ? ', who has fallen' : ''}`;
  });
  return (
    <>
      <Text size="sm">
        {[
          counted(examined.points, 'point'),
          ...joined,
          examined.status === 'embarked' && 'In a transport',
          examined.halfStrength && 'At half strength',
        ]
          .filter(Boolean)
          .join(' · ')}
      </Text>
      <Figures
        of={[
          ['Models', `${examined.modelsLeft}/${examined.models.length}`],
          ['Quality', `${examined.quality}+`],
          ['Defense', `${examined.defense}+`],
          ['Morale', `${examined.morale}+`],
          ['Advance', `${movement.advance}″`],
          ['Rush', `${movement.rush}″`],
          ['Charge', `${movement.charge}″`],
        ]}
      />
      <Entries title="Now" of={conditionsOf(examined).map(({ label, detail }) => [label, detail])} />
      <Entries title="In the enemy’s turns" of={standingOrdersOf(examined).map((order) => [order, ''])} />
      <Entries
        title="Weapons"
        of={weapons.map(({ name, carriers, range, attacks, rules: own, spent }) => [
          `${carriers.length}× ${name}`,
          [range > 0 ? `${range}″` : 'melee', `A${attacks}`, ...own, ...(spent ? ['spent'] : [])].join(', '),
        ])}
      />
      <Entries title="Special rules" of={rules.flatMap(asRated)} />
      <Gaps gaps={examined.gaps} />
    </>
  );
}
