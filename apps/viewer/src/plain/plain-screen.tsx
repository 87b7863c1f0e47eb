import { Group, Tabs, Text } from '@mantine/core';
import type { BattleClient, BattleView } from '@skald/client';
import type { BattleState } from '@skald/engine/rules';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import type { ReactNode } from 'react';
import type { Access } from '../access/credentials';
import { Audit } from '../battle/audit';
import { BattleHeader } from '../battle/battle-header';
import classes from '../battle/battle.module.css';
import { StageCaption } from '../battle/stage-caption';
import { useDeadlines } from '../battle/use-deadlines';
import { Log } from '../log/log';
import { InThePast } from '../play/in-the-past';
import type { Recording } from '../replay/recording';
import { Timeline } from '../replay/timeline';
import { usePlayhead } from '../replay/use-playhead';
import type { Progress } from '../replay/use-recording';
import { audienceAt, LimitedTo } from '../secrets/audience';
import { mayGiveOrders } from '../secrets/views';
import { Loading, Mishap } from '../shell/notices';
import { ActionButtons } from './action-buttons';
import plain from './plain.module.css';
import { StateTree } from './state-tree';

interface Props extends Progress {
  readonly battle: BattleClient;
  readonly recording: Recording;
  readonly view: BattleView;
  readonly role: Access['role'];
}

/** A battle whose rules this page does not have. The server folds each state that it shows. */
export function PlainScreen({ battle, recording, head, view, role, isConnected, error }: Props): ReactNode {
  const playhead = usePlayhead(recording.events, head);
  const { version, mode, seek } = playhead;
  // A revealed state takes the outline's place, and need not list the teams.
  const latest = useMemo(
    () => Object.assign(recording.stateAt(head), { teams: recording.stateAt(1).teams }),
    [recording, head],
  );
  const shown = useQuery({
    queryKey: ['state', battle.id, view.view, version],
    queryFn: ({ signal }) => battle.get({ version, signal }),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 30_000,
  });
  const state = shown.data?.state;
  const deadlines = useDeadlines(battle, recording, state ?? latest);

  return (
    <LimitedTo value={audienceAt(recording, view.view, shown.data?.version ?? version)}>
      <div className={`${classes.screen} ${plain.screen}`}>
        <BattleHeader
          battle={battle}
          state={state ?? latest}
          version={version}
          view={view}
          role={role}
          latest={latest}
          isFollowing={mode === 'following'}
        />
        <section className={`panel ${classes.stage}`} data-version={shown.data?.version} aria-label="State">
          <StageCaption
            state={state ?? latest}
            events={recording.events}
            deadlines={deadlines}
            isConnected={isConnected}
          >
            {captionOf(state)}
          </StageCaption>
          <div className={plain.state} tabIndex={0} aria-busy={shown.isPlaceholderData}>
            <Mishap title="The state did not load" error={shown.error} onRetry={shown.refetch} />
            {state && <StateTree state={state} />}
            {shown.isPending && <Loading what="the state" />}
          </div>
          <Group px="sm" py={6}>
            <Text size="xs" c="dimmed">
              This game has no board here, so its state is shown as it is.
            </Text>
          </Group>
        </section>
        <Timeline playhead={playhead} recording={recording} head={head} />
        <div className={classes.side}>
          <Mishap title="The battle is no longer followed" error={error} onRetry={() => location.reload()} />
          {mayGiveOrders(role, view, latest) && (
            <div className={`panel ${classes.orders}`}>
              {mode !== 'following' && version < head ? (
                <InThePast onReturn={() => seek(head)} />
              ) : (
                <ActionButtons
                  battle={battle}
                  version={head}
                  state={state ?? latest}
                  recording={recording}
                  view={view}
                  isShown={shown.data?.version === head}
                />
              )}
            </div>
          )}
          <Tabs className={`panel ${classes.tabs}`} defaultValue="log" keepMounted={false}>
            <Tabs.List grow>
              <Tabs.Tab value="log">Log</Tabs.Tab>
              <Tabs.Tab value="audit">Verify</Tabs.Tab>
            </Tabs.List>
            <Tabs.Panel value="log">
              <Log
                events={recording.events}
                prose={recording.prose}
                head={head}
                version={version}
                isPaused={!playhead.isRunning}
                onSeek={seek}
              />
            </Tabs.Panel>
            <Tabs.Panel value="audit">
              <Audit battle={battle} head={head} onSeek={seek} />
            </Tabs.Panel>
          </Tabs>
        </div>
      </div>
    </LimitedTo>
  );
}

function captionOf(state: BattleState | undefined): string {
  if (typeof state?.activeTeamId === 'string') return `Round ${state.round} · ${state.activeTeamId} to play`;
  return state?.waitingFor ? `Round ${state.round} · a shared turn` : 'Starting';
}
