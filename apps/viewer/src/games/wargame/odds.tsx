import { Text } from '@mantine/core';
import type { Rulesets } from '@skald/client';
import { meleeOdds } from '@skald/wargame';
import { useMemo } from 'react';
import type { ReactNode } from 'react';
import { chancesIn } from '../../charts/bins';
import { Distribution } from '../../charts/distribution';
import { Gaps } from '../../gaps/gap-list';
import { figure, percent } from '../../shell/wording';
import type { PreviewProps } from '../game';
import { Figures } from '../sheet-parts';
import { MeleeTable } from './melee-table';
import { findUnit, withDistinctNames } from './units';
import { useBattle } from './use-battle';

export function Odds({
  state,
  command,
  odds,
}: PreviewProps<'wargame'> & { readonly odds: Rulesets['wargame']['odds'] }): ReactNode {
  const battle = useBattle(state);
  const melee = useMemo(
    () => (command.type === 'charge' ? meleeOdds(battle, command) : undefined),
    [battle, command],
  );
  // The server's odds of a charge are of the charger's blows alone, as if nothing struck it first.
  const { wounds, kills } = melee?.defender ?? odds;
  const rules = [...new Set(odds.steps.flatMap((step) => step.rules))];
  const named = withDistinctNames(state);
  return (
    <>
      <div>
        {melee ? (
          <MeleeTable state={state} odds={melee} />
        ) : (
          <Figures
            of={[
              ['To wound', percent(1 - (wounds.distribution[0] ?? 1))],
              ['Mean wounds', figure(wounds.mean, 1)],
              ['Mean kills', figure(kills.mean, 1)],
            ]}
          />
        )}
        <Distribution unit={melee ? 'wounds dealt' : 'wounds'} chances={chancesIn(wounds.distribution)} />
        {command.type === 'charge' && !melee && (
          <Text size="xs">
            The whole melee is too large to work out. These are the charger’s blows alone.
          </Text>
        )}
        {rules.length > 0 && (
          <Text size="xs" c="dimmed">
            With {rules.join(', ')}
          </Text>
        )}
      </div>
      <Gaps gaps={odds.gaps} unitOf={({ unitId, unit }) => findUnit(named, unitId)?.name ?? unit} />
    </>
  );
}
