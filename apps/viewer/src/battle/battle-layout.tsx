import { Tabs } from '@mantine/core';
import type { State } from '@skald/client';
import type { ComponentProps, ReactNode, Ref } from 'react';
import { Log } from '../log/log';
import { Timeline } from '../replay/timeline';
import type { Playhead } from '../replay/use-playhead';
import { audienceAt, LimitedTo } from '../secrets/audience';
import { useAddress } from '../shell/address';
import { Mishap } from '../shell/notices';
import { capitalised } from '../shell/wording';
import { servedBattleOf } from '../verification/source';
import { standingOf } from '../verification/standing';
import { VerificationPanel } from '../verification/verification-panel';
import { BattleHeader } from './battle-header';
import classes from './battle.module.css';
import type { Sitting } from './sitting';
import { StageCaption } from './stage-caption';
import { StallNotice } from './stall-notice';
import { useDeadlines } from './use-deadlines';

interface Props {
  readonly className?: string | undefined;
  readonly sitting: Sitting;
  readonly playhead: Playhead;
  /** What the stage shows, which may be behind the playhead while it is fetched. */
  readonly shown: { readonly version: number | undefined; readonly state: State };
  readonly latest: State;
  readonly caption: string;
  readonly resultOf?: ComponentProps<typeof StageCaption>['resultOf'];
  readonly stage: ReactNode;
  readonly stageRef?: Ref<HTMLElement>;
  readonly orders: ReactNode;
  /** The game's own, by their names in the address. They come between the log and the verification. */
  readonly tabs?: Readonly<Record<string, ReactNode>>;
  readonly children?: ReactNode;
}

/** On a narrow screen they are below the fold. */
export function revealTabs(): void {
  document.querySelector(`.${classes.tabs}`)?.scrollIntoView({ block: 'nearest' });
}

/** What a battle's page has whatever its game. */
export function BattleLayout({ stageRef, ...props }: Props): ReactNode {
  const { sitting, playhead, shown, latest } = props;
  const { watching, recording, role, onRestart } = sitting;
  const { source, head, isConnected, error, setback } = watching;
  const { version, mode, seek } = playhead;
  const battle = servedBattleOf(source);
  const deadlines = useDeadlines(battle, recording, shown.state);
  const [params, change] = useAddress();
  const showTab = (name: string | null): void =>
    change({ tab: name === 'log' ? null : name }, { replace: true });

  const tabs = Object.entries({
    log: (
      <Log
        events={recording.events}
        prose={recording.prose}
        head={head}
        version={version}
        firstBadVersion={standingOf(watching).version}
        isPaused={!playhead.isRunning}
        onSeek={seek}
      />
    ),
    ...props.tabs,
    verify: (
      <VerificationPanel
        watching={watching}
        isOperator={role === 'operator'}
        onSeek={seek}
        onRestart={onRestart}
      />
    ),
  });
  const [tab = 'log'] = tabs.find(([name]) => name === params.get('tab')) ?? [];

  return (
    <LimitedTo value={audienceAt(recording, source.view, shown.version ?? version)}>
      <div className={`${classes.screen} ${props.className ?? ''}`}>
        <BattleHeader
          sitting={sitting}
          version={version}
          latest={latest}
          isFollowing={mode === 'following'}
          onExplain={() => {
            showTab('verify');
            revealTabs();
          }}
        />
        <section
          ref={stageRef}
          className={`panel ${classes.stage}`}
          data-version={shown.version}
          aria-label="Stage"
        >
          <StageCaption
            state={shown.state}
            events={recording.events}
            resultOf={props.resultOf}
            deadlines={deadlines}
            isConnected={isConnected}
          >
            {props.caption}
          </StageCaption>
          {props.stage}
        </section>
        <Timeline playhead={playhead} recording={recording} head={head} />
        <div className={classes.side}>
          <Mishap title="The battle is no longer followed" error={error} onRetry={onRestart} />
          <Mishap title="The latest events are not shown" error={setback} onRetry={onRestart} />
          {battle && <StallNotice battle={battle} head={head} recording={recording} latest={latest} />}
          {props.orders && <div className={`panel ${classes.orders}`}>{props.orders}</div>}
          <Tabs className={`panel ${classes.tabs}`} value={tab} onChange={showTab} keepMounted={false}>
            <Tabs.List grow>
              {tabs.map(([name]) => (
                <Tabs.Tab key={name} value={name}>
                  {capitalised(name)}
                </Tabs.Tab>
              ))}
            </Tabs.List>
            {tabs.map(([name, panel]) => (
              <Tabs.Panel key={name} value={name} tabIndex={name === 'log' ? undefined : 0}>
                {panel}
              </Tabs.Panel>
            ))}
          </Tabs>
        </div>
        {props.children}
      </div>
    </LimitedTo>
  );
}
