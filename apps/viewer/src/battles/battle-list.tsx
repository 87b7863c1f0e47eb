import { Badge, Group, Text } from '@mantine/core';
import type { BattleSummary } from '@skald/client';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import classes from '../lists/lists.module.css';
import { MetadataBadges } from '../lists/metadata';
import { Time } from '../lists/time';
import { battleTitle, counted, shortId } from '../shell/wording';
import { RulesetBadge } from './ruleset-badge';
import { StatusBadge } from './status-badge';

export function BattleList({ battles }: { readonly battles: readonly BattleSummary[] }): ReactNode {
  return (
    <ul className={`panel ${classes.list}`} aria-label="Battles">
      {battles.map((battle) => (
        <li key={battle.battleId}>
          <BattleRow battle={battle} />
        </li>
      ))}
    </ul>
  );
}

export function BattleRow({ battle }: { readonly battle: BattleSummary }): ReactNode {
  const { title, ...others } = battle.metadata;
  return (
    <Link to={`/battles/${battle.battleId}`} className={classes.row}>
      <div>
        <Text fw={600} truncate>
          {battleTitle(battle.metadata, battle.teams, { isFork: battle.origin === 'forked' })}
        </Text>
        <Text size="xs" c="dimmed" truncate>
          {shortId(battle.battleId)} · {counted(battle.version, 'event')}
          {title !== undefined && ` · ${battle.teams.join(' vs ')}`}
        </Text>
        <MetadataBadges metadata={others} />
      </div>
      <Group gap={6}>
        <RulesetBadge ruleset={battle.ruleset} />
        {battle.origin === 'imported' && <Badge>Imported</Badge>}
        {battle.practice && <Badge>{battle.origin === 'forked' ? 'Fork' : 'Practice'}</Badge>}
        {battle.stalled && <Badge color="red">Stalled</Badge>}
      </Group>
      <StatusBadge {...battle} />
      <Time at={battle.createdAt} />
    </Link>
  );
}
