import { Badge, ColorSwatch, Group, Text } from '@mantine/core';
import type { State } from '@skald/client';
import { IconHourglass, IconMoneybag, IconUsers } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { alliesOf } from '../../board/teams';
import { listed } from '../../shell/wording';
import { useNameOf } from '../names';
import { belongingsOf, findCombatant, statusesOf, tierColorOf } from './combatants';
import { ComboHint } from './combo-hint';
import { ObjectiveList } from './objectives';
import { reinforcementsOf } from './reinforcements';
import { SHIELD_COLOR } from './shield';

export function FighterNotes({ state, id }: Readonly<{ state: State<'tactics'>; id: string }>): ReactNode {
  const nameOf = useNameOf();
  const combatant = findCombatant(state, id);
  if (combatant?.condition !== 'standing') return null;
  const tierColor = tierColorOf(combatant);
  const { shield = 0 } = combatant;
  return (
    <>
      <Group gap={4}>
        {tierColor && (
          <Badge size="sm" leftSection={<ColorSwatch color={tierColor} size={8} />}>
            {nameOf('tiers', combatant.tierId ?? '')}
          </Badge>
        )}
        {shield > 0 && (
          <Badge size="sm" c={SHIELD_COLOR}>
            Shield {shield}
          </Badge>
        )}
        {statusesOf(combatant, nameOf).map((status, index) => (
          <Badge key={index} size="sm" color="violet">
            {status}
          </Badge>
        ))}
      </Group>
      {combatant.comboProgress.map((progress) => (
        <ComboHint key={progress.comboId} state={state} progress={progress} />
      ))}
    </>
  );
}

export function TeamNotes({
  state,
  teamId,
}: Readonly<{ state: State<'tactics'>; teamId: string }>): ReactNode {
  const nameOf = useNameOf();
  const loot = belongingsOf(state.loot[teamId] ?? { currency: {}, items: [] }, nameOf);
  const allies = alliesOf(state.teams, teamId);
  return (
    <>
      {allies.length > 0 && (
        <Text size="xs" c="dimmed">
          <IconUsers size={11} aria-hidden /> Allied with {listed(allies)}
        </Text>
      )}
      <ObjectiveList state={state} teamId={teamId} />
      {reinforcementsOf(state, nameOf)
        .filter((coming) => coming.teamId === teamId)
        .map(({ id, description }) => (
          <Text key={id} size="xs" c="dimmed">
            <IconHourglass size={11} aria-hidden /> {description}
          </Text>
        ))}
      {loot.length > 0 && (
        <Text size="xs" c="gold">
          <IconMoneybag size={12} /> Loot to collect: {loot.join(', ')}
        </Text>
      )}
    </>
  );
}
