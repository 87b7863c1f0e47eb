import { Anchor, Badge, Button, Group, Modal, Stack, Title } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { BattleView, RulesetId, State } from '@skald/client';
import { WHOLE_TRUTH } from '@skald/engine/rules';
import { IconDownload, IconEye, IconGitFork, IconLink } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { keepForLinks, useAccess } from '../access/credentials';
import type { Access } from '../access/credentials';
import { RulesetBadge } from '../battles/ruleset-badge';
import { StatusBadge } from '../battles/status-badge';
import { sideOf } from '../board/teams';
import type { Position } from '../games/game';
import { ViewSwitch } from '../secrets/view-switch';
import { mayChooseView, viewsOf } from '../secrets/views';
import { Mishap } from '../shell/notices';
import { battleTitle, listed } from '../shell/wording';
import { ShareDialog } from './share-dialog';

interface Props<R extends RulesetId> extends Omit<Position<R>, 'game'> {
  readonly view: BattleView;
  readonly latest: State<R>;
  readonly role: Access['role'];
  readonly isFollowing: boolean;
}

function download(name: string, json: object): void {
  const href = URL.createObjectURL(new Blob([JSON.stringify(json)], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function BattleHeader<R extends RulesetId>({
  battle,
  state,
  version,
  view,
  latest,
  role,
  isFollowing,
}: Props<R>): ReactNode {
  const navigate = useNavigate();
  const { teamId } = useAccess(battle.id);
  const hasChoiceOfView = view.view !== undefined && mayChooseView(role, latest.status);
  const [isSharing, { open, close }] = useDisclosure();
  const forking = useMutation({
    mutationFn: () => battle.fork({ version }),
    onSuccess: ({ battleId, spectatorToken }) => {
      keepForLinks(battleId, spectatorToken);
      return navigate(`/battles/${battleId}`);
    },
  });
  const exporting = useMutation({
    // Only the whole truth can be verified, so it is exported by whoever may read it.
    mutationFn: () => (hasChoiceOfView ? battle.seenBy(WHOLE_TRUTH) : battle).export(),
    onSuccess: (exported) => download(`${battle.id}.skald.json`, exported),
  });
  const sides = latest.teams.map((team) => listed(sideOf(latest.teams, team).map(({ id }) => id)));
  const title = battleTitle(view.metadata, [...new Set(sides)]);
  const button = { size: 'xs', variant: 'default' };

  return (
    <Stack component="header" gap="xs">
      <title>{`${title} · Skald`}</title>
      <Group justify="space-between" gap="xs">
        <Group gap={8} miw={0} maw="100%">
          <Title order={1} size="h3" lineClamp={1} mr={4}>
            {title}
          </Title>
          <RulesetBadge ruleset={view.ruleset} />
          <StatusBadge status={latest.status} winner={latest.winner} winners={latest.winners} />
          {view.practice && <Badge>Practice</Badge>}
          {role === 'spectator' && <Badge leftSection={<IconEye size={12} />}>Spectating</Badge>}
          {teamId !== undefined && <Badge maw="100%">Your seat: {teamId}</Badge>}
          {view.fork && role === 'operator' && (
            <Anchor
              component={Link}
              size="xs"
              to={`/battles/${view.fork.parentId}?version=${view.fork.parentVersion}`}
            >
              Forked from event {view.fork.parentVersion}
            </Anchor>
          )}
        </Group>
        <Group gap={6}>
          {hasChoiceOfView && (
            <ViewSwitch
              views={viewsOf(latest.teams)}
              shown={view.view}
              version={isFollowing ? undefined : version}
            />
          )}
          {role === 'operator' && (
            <Button
              {...button}
              leftSection={<IconGitFork size={14} />}
              disabled={state.status === 'ended'}
              loading={forking.isPending}
              onClick={() => forking.mutate()}
            >
              Fork from here
            </Button>
          )}
          <Button {...button} leftSection={<IconLink size={14} />} onClick={open}>
            Share
          </Button>
          <Button
            {...button}
            leftSection={<IconDownload size={14} />}
            loading={exporting.isPending}
            onClick={() => exporting.mutate()}
          >
            Export
          </Button>
        </Group>
      </Group>
      <Modal opened={isSharing} onClose={close} title="Share this battle">
        <ShareDialog battle={battle} version={version} isOperator={role === 'operator'} />
      </Modal>
      <Modal opened={forking.isError} onClose={forking.reset} title="Fork from here">
        <Mishap title="The battle was not forked" error={forking.error} />
      </Modal>
      <Modal opened={exporting.isError} onClose={exporting.reset} title="Export">
        <Mishap title="The battle was not exported" error={exporting.error} />
      </Modal>
    </Stack>
  );
}
