import type { BattleClient, RulesetId, State } from '@skald/client';
import { lazy, Suspense, useMemo, useRef } from 'react';
import type { ReactNode, RefObject } from 'react';
import type { Game } from '../games/game';
import { PlayPanel } from '../play/play-panel';
import { useSeat } from '../play/use-seat';
import type { Seat } from '../play/use-seat';
import { usePlayhead } from '../replay/use-playhead';
import type { Playhead } from '../replay/use-playhead';
import { useAddress } from '../shell/address';
import { Loading } from '../shell/notices';
import { servedBattleOf } from '../verification/source';
import { BattleLayout, revealTabs } from './battle-layout';
import { Examination } from './examination';
import { Roster } from './roster';
import { mayGiveOrders, timelineOf } from './sitting';
import type { Sitting } from './sitting';

const Charts = lazy(() => import('../charts/battle-charts'));

interface Props {
  readonly sitting: Sitting;
  readonly game: Game<RulesetId>;
}

interface Shown extends Props {
  readonly playhead: Playhead;
  readonly state: State;
  readonly latest: State;
  readonly selectedId: string | undefined;
  readonly stageRef: RefObject<HTMLElement | null>;
}

/** A battle of a game that has a board. */
export function BattleScreen(props: Props): ReactNode {
  const { recording, watching } = props.sitting;
  const { head } = watching;
  const playhead = usePlayhead(timelineOf(props.sitting), props.game.cuesOf);
  const { version } = playhead;
  const state = useMemo(() => recording.stateAt(version), [recording, version]);
  const latest = useMemo(() => recording.stateAt(head), [recording, head]);
  const selectedId = useAddress()[0].get('fighter') ?? undefined;
  const stageRef = useRef<HTMLElement>(null);
  const shown = { ...props, playhead, state, latest, selectedId, stageRef };
  const battle = servedBattleOf(watching.source);
  return battle ? <WithSeat {...shown} battle={battle} /> : <Screen {...shown} />;
}

function WithSeat(props: Shown & { readonly battle: BattleClient }): ReactNode {
  const { sitting, battle, game, state, latest, selectedId, stageRef } = props;
  const { version, mode, seek } = props.playhead;
  const { head } = sitting.watching;
  const [, change] = useAddress();
  const mayPlay = mayGiveOrders(sitting, latest);
  const position = { battle, game, state, version };
  const seat = useSeat(
    { ...position, recording: sitting.recording },
    mayPlay && version === head,
    selectedId,
  );
  const orders = mayPlay && (
    <PlayPanel
      {...position}
      seat={seat}
      stage={stageRef}
      onSelect={(fighter) => {
        change({ fighter }, { replace: true });
        seat.cancel();
      }}
      onReturn={mode !== 'following' && version < head ? () => seek(head) : undefined}
    />
  );
  return <Screen {...props} seat={seat} orders={orders} />;
}

function Screen(props: Shown & Readonly<{ seat?: Seat<RulesetId>; orders?: ReactNode }>): ReactNode {
  const { sitting, game, playhead, state, latest, selectedId, stageRef, seat } = props;
  const { recording, watching } = sitting;
  const { version } = playhead;
  const [, change] = useAddress();
  const turnStart = recording.turnBefore(version);
  const opening = useMemo(() => recording.stateAt(turnStart), [recording, turnStart]);

  function examine(fighter: string): void {
    change({ fighter, tab: 'examine' }, { replace: true });
    seat?.cancel();
    // One who can act is picked to be given orders, which lie between the board and the tabs.
    if (!seat?.actors.some(({ id }) => id === fighter)) revealTabs();
  }

  return (
    <BattleLayout
      sitting={sitting}
      playhead={playhead}
      shown={{ version, state }}
      latest={latest}
      caption={game.captionOf(state)}
      resultOf={(reason) => game.resultOf(state, reason)}
      stageRef={stageRef}
      stage={
        <game.Board
          state={state}
          turn={recording.turnUpTo(version)}
          opening={opening}
          pace={playhead.pace}
          selectedId={selectedId}
          onSelect={examine}
          actorId={seat?.actor?.id}
          aim={seat?.aim}
        />
      }
      orders={props.orders}
      tabs={{
        examine: <Examination game={game} state={state} id={selectedId} />,
        charts: (
          <Suspense fallback={<Loading what="the charts" />}>
            <Charts game={game} recording={recording} head={watching.head} version={version} />
          </Suspense>
        ),
      }}
    >
      <Roster game={game} state={state} selectedId={selectedId} onSelect={examine} />
    </BattleLayout>
  );
}
