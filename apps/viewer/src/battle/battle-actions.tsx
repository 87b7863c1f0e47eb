import { Button, Group, Modal } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { BattleClient, State } from '@skald/client';
import { WHOLE_TRUTH } from '@skald/engine/rules';
import { IconDownload, IconGitFork, IconLink } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { keepForLinks } from '../access/tokens';
import { ViewSwitch } from '../secrets/view-switch';
import { mayChooseView, viewsOf } from '../secrets/views';
import { downloadJson } from '../shell/download';
import { Mishap } from '../shell/notices';
import { standingOf } from '../verification/standing';
import { ShareDialog } from './share-dialog';
import type { Sitting } from './sitting';

const BUTTON = { size: 'xs', variant: 'default' };

interface Props {
  readonly sitting: Sitting;
  readonly battle: BattleClient;
  readonly version: number;
  readonly latest: State;
  readonly isFollowing: boolean;
}

/** What can be done with a battle that is on a server. */
export function BattleActions({ sitting, battle, version, latest, isFollowing }: Props): ReactNode {
  const { watching, recording, role } = sitting;
  const { view } = watching.source;
  const navigate = useNavigate();
  const hasChoiceOfView = view !== undefined && mayChooseView(role, latest.status);
  const [isSharing, { open, close }] = useDisclosure();
  const forking = useMutation({
    mutationFn: () => battle.fork({ version }),
    onSuccess: ({ battleId, spectatorToken }) => {
      keepForLinks(spectatorToken);
      return navigate(`/battles/${battleId}`);
    },
  });
  const exporting = useMutation({
    // Only the whole truth can be verified, so it is exported by whoever may read it.
    mutationFn: () => (hasChoiceOfView ? battle.seenBy(WHOLE_TRUTH) : battle).export(),
    onSuccess: (exported) => downloadJson(`${battle.id}.skald.json`, exported),
  });
  // A fork plays on from the end of the command on show.
  const isOver = version >= (recording.lastCommandOfFight ?? Infinity);

  return (
    <Group gap={6}>
      {hasChoiceOfView && (
        <ViewSwitch views={viewsOf(latest.teams)} shown={view} version={isFollowing ? undefined : version} />
      )}
      {role === 'operator' && standingOf(watching).kind !== 'failed' && (
        <Button
          {...BUTTON}
          leftSection={<IconGitFork size={14} />}
          disabled={isOver}
          title={isOver ? 'The fight is over by the end of this command. Go back to fork it.' : undefined}
          loading={forking.isPending}
          onClick={() => forking.mutate()}
        >
          Fork from here
        </Button>
      )}
      <Button {...BUTTON} leftSection={<IconLink size={14} />} onClick={open}>
        Share
      </Button>
      <Button
        {...BUTTON}
        leftSection={<IconDownload size={14} />}
        loading={exporting.isPending}
        onClick={() => exporting.mutate()}
      >
        Export
      </Button>
      <Modal opened={isSharing} onClose={close} title="Share this battle">
        <ShareDialog battle={battle} version={version} isOperator={role === 'operator'} />
      </Modal>
      <Modal opened={forking.isError} onClose={forking.reset} title="Fork from here">
        <Mishap title="The battle was not forked" error={forking.error} />
      </Modal>
      <Modal opened={exporting.isError} onClose={exporting.reset} title="Export">
        <Mishap title="The battle was not exported" error={exporting.error} />
      </Modal>
    </Group>
  );
}
