import { Anchor, Badge, Group, Stack, Title } from '@mantine/core';
import type { State } from '@skald/client';
import { IconEye, IconFile } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { RulesetBadge } from '../battles/ruleset-badge';
import { StatusBadge } from '../battles/status-badge';
import { sideOf } from '../board/teams';
import { battleTitle, figure, listed } from '../shell/wording';
import { servedBattleOf } from '../verification/source';
import { standingOf } from '../verification/standing';
import { DistrustNotice, StandingButton } from '../verification/standing-marks';
import { BattleActions } from './battle-actions';
import type { Sitting } from './sitting';

interface Props {
  readonly sitting: Sitting;
  readonly version: number;
  readonly latest: State;
  readonly isFollowing: boolean;
  /** Shows the verification. */
  readonly onExplain: () => void;
}

/** All that it says comes from the events that the page has checked. */
export function BattleHeader({ onExplain, ...props }: Props): ReactNode {
  const { sitting, latest } = props;
  const { watching, role, teamId } = sitting;
  const { opening, fork, isPractice } = sitting.recording;
  const { fileName } = watching.source;
  const battle = servedBattleOf(watching.source);
  const standing = standingOf(watching);
  const sides = latest.teams.map((team) => listed(sideOf(latest.teams, team).map(({ id }) => id)));
  const title = battleTitle(opening.metadata, [...new Set(sides)], { isFork: fork !== undefined });
  // A log that has failed may have been cut short.
  const isStatusKnown = standing.kind !== 'failed' && (latest.status === 'ended' || battle !== undefined);

  return (
    <Stack component="header" gap="xs">
      <title>{`${title} · Skald`}</title>
      <Group justify="space-between" gap="xs">
        <Group gap={8} miw={0} maw="100%">
          <Title order={1} size="h3" lineClamp={1} mr={4}>
            {title}
          </Title>
          <RulesetBadge ruleset={opening.ruleset} />
          {isStatusKnown && (
            <StatusBadge status={latest.status} winner={latest.winner} winners={latest.winners} />
          )}
          <StandingButton standing={standing} onExplain={onExplain} />
          {isPractice && <Badge>Practice</Badge>}
          {fileName !== undefined && (
            <Badge leftSection={<IconFile size={12} />} maw={260} title={fileName}>
              {fileName}
            </Badge>
          )}
          {role === 'spectator' && battle && <Badge leftSection={<IconEye size={12} />}>Spectating</Badge>}
          {teamId !== undefined && <Badge maw="100%">Your seat: {teamId}</Badge>}
          {fork && role === 'operator' && (
            <Anchor
              component={Link}
              size="xs"
              to={`/battles/${encodeURIComponent(fork.parentId)}?version=${fork.parentVersion}`}
            >
              Forked from event {figure(fork.parentVersion)}
            </Anchor>
          )}
        </Group>
        {battle && <BattleActions {...props} battle={battle} />}
      </Group>
      <DistrustNotice standing={standing} onExplain={onExplain} />
    </Stack>
  );
}
