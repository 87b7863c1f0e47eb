import { Text } from '@mantine/core';
import type { Definition, Rulesets } from '@skald/client';
import { use } from 'react';
import type { ReactNode } from 'react';
import { areAllied, Sides } from '../../board/teams';
import { LimitedTo } from '../../secrets/audience';
import { counted, sentence, signed, spelledOut } from '../../shell/wording';
import { usePinned } from '../content';
import { useNameOf } from '../names';
import { Entries, Figures } from '../sheet-parts';
import { belongingsOf } from './combatants';

type Ability = Definition<'tactics', 'abilities'>;
type Examined = Rulesets['tactics']['examination'];

export function Sheet({ examined }: { readonly examined: Examined }): ReactNode {
  const nameOf = useNameOf();
  const { classId, level, tier, behavior, tags, current, comboHints, shield = 0 } = examined;
  const abilities = usePinned().definitions.abilities as readonly Ability[];
  const [teams, audience] = [use(Sides), use(LimitedTo)];
  const isEnemy = audience !== undefined && !areAllied(teams, audience, examined.teamId);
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
          ...(current.attacks > 1 ? [['Attacks', current.attacks] as const] : []),
          ...(shield > 0 ? [['Shield', shield] as const] : []),
          ...examined.resources.map(
            (pool) => [spelledOut(pool.resourceId), `${pool.current}/${pool.max}`] as const,
          ),
        ]}
      />
      {isEnemy && (
        <Text size="xs" c="dimmed">
          Its items, resources, cooldowns and combos under way are kept from this view.
        </Text>
      )}
      <Entries
        title="Statuses"
        of={examined.statuses.map((status) => [nameOf('statuses', status.statusId), termOf(status)])}
      />
      <Entries title="Traits" of={examined.traits.map(({ name, description }) => [name, description])} />
      <Entries
        title="Features"
        of={examined.features.map(({ name, rules }) => [name, rules.map(sentence).join(' ')])}
      />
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
        of={current.abilityIds.map((id) => [
          ability(id),
          readinessOf(
            examined,
            id,
            abilities.find((known) => known.id === id),
            isEnemy,
          ),
        ])}
      />
      <Entries
        title={isEnemy ? 'Equipment' : 'Belongings'}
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

function termOf({ remainingDuration, zoneInstanceIds, heldByAura }: Examined['statuses'][number]): string {
  return [
    remainingDuration > 0 && `${counted(remainingDuration, 'turn')} left`,
    zoneInstanceIds.length > 0 && 'held by a zone',
    heldByAura && 'held by an aura',
  ]
    .filter(Boolean)
    .join(', ');
}

function readinessOf(examined: Examined, id: string, ability: Ability | undefined, isEnemy: boolean): string {
  const cooldown = examined.cooldowns.find(({ abilityId }) => abilityId === id);
  const uses = examined.usesLeft?.find(({ abilityId }) => abilityId === id)?.left ?? ability?.uses;
  return [
    !examined.abilityIds.includes(id) && 'granted',
    ability?.free && 'free',
    uses !== undefined && `${counted(uses, 'use')} ${isEnemy ? 'in a battle' : 'left'}`,
    examined.rechargingIds?.includes(id) &&
      `recharging${ability?.recharge ? `, on ${ability.recharge}+` : ''}`,
    cooldown && `on cooldown for ${counted(cooldown.remaining, 'turn')}`,
  ]
    .filter(Boolean)
    .join(', ');
}
