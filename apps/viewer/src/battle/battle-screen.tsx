import { Tabs } from '@mantine/core';
import type { BattleClient, BattleView, RulesetId } from '@skald/client';
import { lazy, Suspense, useMemo, useRef, useState } from 'react';
import type { ReactNode } from 'react';
import type { Access } from '../access/credentials';
import type BattleCharts from '../charts/battle-charts';
import type { Game } from '../games/game';
import { Log } from '../log/log';
import { PlayPanel } from '../play/play-panel';
import { useSeat } from '../play/use-seat';
import type { Recording } from '../replay/recording';
import { Timeline } from '../replay/timeline';
import { usePlayhead } from '../replay/use-playhead';
import type { Progress } from '../replay/use-recording';
import { audienceAt, LimitedTo } from '../secrets/audience';
import { mayGiveOrders } from '../secrets/views';
import { Loading, Mishap } from '../shell/notices';
import { Audit } from './audit';
import { BattleHeader } from './battle-header';
import classes from './battle.module.css';
import { Examination } from './examination';
import { Roster } from './roster';
import { StageCaption } from './stage-caption';
import { useDeadlines } from './use-deadlines';

// `lazy` forgets that a component is generic.
const Charts = lazy(() => import('../charts/battle-charts')) as unknown as typeof BattleCharts;

interface Props<R extends RulesetId> extends Progress {
  readonly battle: BattleClient<R>;
  readonly game: Game<R>;
  readonly recording: Recording<R>;
  readonly view: BattleView;
  readonly role: Access['role'];
}

export function BattleScreen<R extends RulesetId>(props: Props<R>): ReactNode {
  const { battle, game, recording, head, view, role } = props;
  const playhead = usePlayhead(recording.events, head, game.cuesOf);
  const { version, mode, seek } = playhead;
  const state = useMemo(() => recording.stateAt(version), [recording, version]);
  const turnStart = recording.turnBefore(version);
  const opening = useMemo(() => recording.stateAt(turnStart), [recording, turnStart]);
  const latest = useMemo(() => recording.stateAt(head), [recording, head]);
  const [tab, setTab] = useState<string | null>('log');
  const [selectedId, setSelectedId] = useState<string>();
  const mayPlay = mayGiveOrders(role, view, latest);
  const deadlines = useDeadlines(battle, recording, state);
  const stage = useRef<HTMLElement>(null);
  const position = { battle, game, state, version };
  const seat = useSeat({ ...position, recording, view }, mayPlay && version === head, selectedId);

  function select(id: string): void {
    setSelectedId(id);
    seat.cancel();
  }
  function examine(id: string): void {
    select(id);
    setTab('examine');
  }

  return (
    <LimitedTo value={audienceAt(recording, view.view, version)}>
      <div className={classes.screen}>
        <BattleHeader
          {...position}
          view={view}
          role={role}
          latest={latest}
          isFollowing={mode === 'following'}
        />
        <section ref={stage} className={`panel ${classes.stage}`} data-version={version}>
          <StageCaption
            state={state}
            events={recording.events}
            resultOf={(reason) => game.resultOf(state, reason)}
            deadlines={deadlines}
            isConnected={props.isConnected}
          >
            {game.captionOf(state)}
          </StageCaption>
          <game.Board
            state={state}
            turn={recording.turnUpTo(version)}
            opening={opening}
            pace={playhead.pace}
            selectedId={selectedId}
            onSelect={examine}
            actorId={seat.actor?.id}
            aim={seat.aim}
          />
        </section>
        <Timeline playhead={playhead} recording={recording} head={head} />
        <div className={classes.side}>
          <Mishap
            title="The battle is no longer followed"
            error={props.error}
            onRetry={() => location.reload()}
          />
          {mayPlay && (
            <div className={`panel ${classes.orders}`}>
              <PlayPanel
                {...position}
                seat={seat}
                stage={stage}
                onSelect={select}
                onReturn={mode !== 'following' && version < head ? () => seek(head) : undefined}
              />
            </div>
          )}
          <Tabs className={`panel ${classes.tabs}`} value={tab} onChange={setTab} keepMounted={false}>
            <Tabs.List grow>
              <Tabs.Tab value="log">Log</Tabs.Tab>
              <Tabs.Tab value="examine">Examine</Tabs.Tab>
              <Tabs.Tab value="charts">Charts</Tabs.Tab>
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
            <Tabs.Panel value="examine" tabIndex={0}>
              <Examination {...position} id={selectedId} isPlaying={mode === 'playing'} />
            </Tabs.Panel>
            <Tabs.Panel value="charts" tabIndex={0}>
              <Suspense fallback={<Loading what="the charts" />}>
                <Charts {...position} recording={recording} head={head} />
              </Suspense>
            </Tabs.Panel>
            <Tabs.Panel value="audit">
              <Audit battle={battle} head={head} onSeek={seek} />
            </Tabs.Panel>
          </Tabs>
        </div>
        <Roster game={game} state={state} selectedId={selectedId} onSelect={examine} />
      </div>
    </LimitedTo>
  );
}
