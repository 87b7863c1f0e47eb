import { Group, Progress, Stack, Text, UnstyledButton } from '@mantine/core';
import type { RulesetId, State } from '@skald/client';
import { IconCaretRightFilled, IconEyeOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { colorOfHealth } from '../board/piece';
import { TeamMark } from '../board/teams';
import type { Fighter, Game, UnseenFighter } from '../games/game';
import { spelledOut } from '../shell/wording';
import classes from './battle.module.css';

interface Props<R extends RulesetId> {
  readonly game: Game<R>;
  readonly state: State<R>;
  readonly selectedId: string | undefined;
  readonly onSelect: (fighterId: string) => void;
}

export function Roster<R extends RulesetId>({ game, state, selectedId, onSelect }: Props<R>): ReactNode {
  const fighters = game.fightersOf(state);
  const unseen = game.unseenOf?.(state) ?? [];
  return (
    <section className={`panel ${classes.roster}`} aria-label="Teams">
      {state.teams.map(({ id: teamId }, team) => (
        <Stack key={teamId} gap={0} mb="xs" miw={0}>
          <Stack gap={2} px={9} py={6}>
            <Group gap={6} wrap="nowrap">
              <TeamMark team={team} />
              <h2 className="eyebrow">{teamId}</h2>
            </Group>
            <game.TeamNotes state={state} teamId={teamId} />
          </Stack>
          {fighters
            .filter((fighter) => fighter.teamId === teamId)
            .map((fighter) => (
              <UnstyledButton
                key={fighter.id}
                className={classes.fighter}
                aria-pressed={fighter.id === selectedId}
                onClick={() => onSelect(fighter.id)}
              >
                <Vitals fighter={fighter} />
                <game.FighterNotes state={state} id={fighter.id} />
              </UnstyledButton>
            ))}
          {unseen
            .filter((fighter) => fighter.teamId === teamId)
            .map((fighter) => (
              <Unseen key={fighter.id} fighter={fighter} />
            ))}
        </Stack>
      ))}
    </section>
  );
}

function Unseen({ fighter }: { readonly fighter: UnseenFighter }): ReactNode {
  const { id, name, fate, isActive, lastSeen } = fighter;
  return (
    <div className={classes.unseen} data-unseen={id}>
      <Group gap={4} wrap="nowrap">
        {isActive && <IconCaretRightFilled size={14} color="var(--gold)" aria-label="Acting" />}
        <Text size="sm" flex={1} miw={0} truncate title={name} fs="italic" td={fate && 'line-through'}>
          {name}
        </Text>
        <IconEyeOff size={12} aria-hidden />
        <Text size="xs" className="figure">
          Unseen
        </Text>
      </Group>
      {lastSeen !== undefined && <Text size="xs">{lastSeen}</Text>}
    </div>
  );
}

export function Vitals({
  fighter,
  size = 'sm',
}: Readonly<{ fighter: Fighter; size?: 'sm' | 'lg' }>): ReactNode {
  const { name, health, maxHealth, fate, isActive } = fighter;
  const share = health / Math.max(1, maxHealth);
  return (
    <div>
      <Group gap={4} wrap="nowrap" mb={2}>
        {isActive && <IconCaretRightFilled size={14} color="var(--gold)" aria-label="Acting" />}
        <Text
          size={size}
          fw={600}
          flex={1}
          miw={0}
          truncate={size === 'sm'}
          title={name}
          c={fate && 'dimmed'}
          td={fate && 'line-through'}
        >
          {name}
        </Text>
        <Text size="xs" c="dimmed" className="figure">
          {fate ? spelledOut(fate) : `${health}/${maxHealth}`}
        </Text>
      </Group>
      {!fate && <Progress value={share * 100} size={4} color={colorOfHealth(share)} aria-hidden />}
    </div>
  );
}
