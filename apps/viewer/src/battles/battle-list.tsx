import { Badge, Group, Text } from '@mantine/core';
import type { BattleSummary } from '@skald/client';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { battleTitle, counted } from '../shell/wording';
import classes from './battle-list.module.css';
import { RulesetBadge } from './ruleset-badge';
import { StatusBadge } from './status-badge';

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function BattleList({ battles }: { readonly battles: readonly BattleSummary[] }): ReactNode {
  return (
    <ul className={`panel ${classes.list}`} aria-label="Battles">
      {battles.map((battle) => (
        <li key={battle.battleId}>
          <Link to={`/battles/${battle.battleId}`} className={classes.row}>
            <div>
              <Text fw={600} truncate>
                {battleTitle(battle.metadata, battle.teams)}
              </Text>
              <Text size="xs" c="dimmed" truncate>
                {battle.battleId.slice(0, 8)} · {counted(battle.version, 'event')}
                {battle.metadata.title !== undefined && ` · ${battle.teams.join(' vs ')}`}
              </Text>
            </div>
            <Group gap={6}>
              <RulesetBadge ruleset={battle.ruleset} />
              {battle.origin === 'imported' && <Badge>Imported</Badge>}
              {battle.practice && <Badge>{battle.origin === 'forked' ? 'Fork' : 'Practice'}</Badge>}
            </Group>
            <StatusBadge {...battle} />
            <Text component="time" dateTime={battle.createdAt} size="xs" c="dimmed" ta="right">
              {WHEN.format(new Date(battle.createdAt))}
            </Text>
          </Link>
        </li>
      ))}
    </ul>
  );
}
