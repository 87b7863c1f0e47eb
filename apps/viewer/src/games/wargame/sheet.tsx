import { Text } from '@mantine/core';
import type { Rulesets } from '@skald/client';
import type { ReactNode } from 'react';
import { Gaps } from '../../gaps/gap-list';
import { counted } from '../../shell/wording';
import { Entries, Figures } from '../sheet-parts';
import { conditionsOf } from './conditions';
import { standingOrdersOf } from './standing-orders';

export function Sheet({ examined }: { readonly examined: Rulesets['wargame']['examination'] }): ReactNode {
  const { profile, movement, weapons, rules } = examined;
  const joined = (profile.heroes ?? []).map(({ name }) => `Joined by ${name}`);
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
          ['Quality', `${profile.quality}+`],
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
      <Entries title="Special rules" of={rules.map(({ name, description }) => [name, description])} />
      <Gaps gaps={examined.gaps} />
    </>
  );
}
