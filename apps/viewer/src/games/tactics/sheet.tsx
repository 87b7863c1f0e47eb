import { Text } from '@mantine/core';
import type { Rulesets } from '@skald/client';
import type { ReactNode } from 'react';
import { counted, signed, spelledOut } from '../../shell/wording';
import { useNameOf } from '../names';
import { Entries, Figures } from '../sheet-parts';
import { belongingsOf } from './combatants';

export function Sheet({ examined }: { readonly examined: Rulesets['tactics']['examination'] }): ReactNode {
  const nameOf = useNameOf();
  const { classId, level, tier, behavior, tags, current, cooldowns, comboHints } = examined;
  const sort = classId === null ? [tier?.name, behavior] : [`Level ${level ?? 1} ${spelledOut(classId)}`];
  const ability = (id: string): string => nameOf('abilities', id);
  return (
    <>
      <Text size="sm">
        {[...sort, ...tags.map(spelledOut)].filter(Boolean).join(' · ')}
        <Text span display="block" inherit c="dimmed" fs="italic">
          {examined.examineText}
        </Text>
      </Text>
      <Figures
        of={[
          ['To hit', signed(current.attackBonus)],
          ['Defense', current.defense],
          ['Speed', current.speed],
          ['Initiative', examined.initiative],
          ...examined.resources.map(
            (pool) => [spelledOut(pool.resourceId), `${pool.current}/${pool.max}`] as const,
          ),
        ]}
      />
      <Entries
        title="Statuses"
        of={examined.statuses.map(({ statusId, remainingDuration }) => [
          nameOf('statuses', statusId),
          remainingDuration === 0 ? 'held by a zone' : `${counted(remainingDuration, 'turn')} left`,
        ])}
      />
      <Entries title="Traits" of={examined.traits.map(({ name, description }) => [name, description])} />
      <Entries
        title="Resistances"
        of={examined.resistanceDetails.map(({ damageType, description }) => [
          spelledOut(damageType),
          description,
        ])}
      />
      <Entries
        title="Combos"
        of={examined.availableCombos.map(({ comboId, name, abilityIds }) => {
          const hint = comboHints.find((open) => open.comboId === comboId);
          return [
            name,
            `${abilityIds.map(ability).join(' → ')}${hint ? `. Next: ${ability(hint.nextAbilityId)}` : ''}`,
          ];
        })}
      />
      <Entries
        title="Abilities"
        of={examined.abilityIds.map((id) => {
          const cooldown = cooldowns.find(({ abilityId }) => abilityId === id);
          return [ability(id), cooldown ? `on cooldown for ${counted(cooldown.remaining, 'turn')}` : ''];
        })}
      />
      <Entries
        title="Belongings"
        of={[
          ...Object.entries(examined.equipment).map(
            ([slot, itemId]) => [nameOf('items', itemId), slot] as const,
          ),
          ...belongingsOf(examined, nameOf).map((belonging) => [belonging, ''] as const),
        ]}
      />
    </>
  );
}
