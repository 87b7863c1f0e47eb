import { Group, Text } from '@mantine/core';
import type { BattleState } from '@skald/engine/rules';
import { keepPreviousData, skipToken, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import type { ReactNode } from 'react';
import { BattleLayout } from '../battle/battle-layout';
import { mayGiveOrders, timelineOf } from '../battle/sitting';
import type { Sitting } from '../battle/sitting';
import { InThePast } from '../play/in-the-past';
import { usePlayhead } from '../replay/use-playhead';
import { Empty, Loading, Mishap } from '../shell/notices';
import { servedBattleOf } from '../verification/source';
import { ActionButtons } from './action-buttons';
import classes from './plain.module.css';
import { StateTree } from './state-tree';

/** A battle whose rules this page does not have. The server folds each state that it shows. */
export function PlainScreen({ sitting }: { readonly sitting: Sitting }): ReactNode {
  const { recording, watching } = sitting;
  const { head, source } = watching;
  const battle = servedBattleOf(source);
  const playhead = usePlayhead(timelineOf(sitting));
  const { version, mode, seek } = playhead;
  // A revealed state takes the outline's place, and need not list the teams.
  const latest = useMemo(
    () => Object.assign(recording.stateAt(head), { teams: recording.stateAt(1).teams }),
    [recording, head],
  );
  const shown = useQuery({
    queryKey: ['state', battle?.id, source.view, version],
    queryFn: battle ? ({ signal }) => battle.get({ version, signal }) : skipToken,
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 30_000,
  });
  const state = battle ? shown.data?.state : recording.stateAt(version);

  const stage = battle ? (
    <>
      <div
        className={classes.state}
        role="region"
        aria-label="State"
        tabIndex={0}
        aria-busy={shown.isPlaceholderData}
      >
        <Mishap title="The state did not load" error={shown.error} onRetry={shown.refetch} />
        {state && <StateTree state={state} />}
        {shown.isPending && <Loading what="the state" />}
      </div>
      <Group px="sm" py={6}>
        <Text size="xs" c="dimmed">
          This page lacks the game’s rules, so its state and its log’s prose are the server’s word.
        </Text>
      </Group>
    </>
  ) : (
    <Empty title="This page lacks the game’s rules">
      The log has each event as it is. To replay them and check the rolls, use skald verify with --ruleset.
    </Empty>
  );
  const orders =
    battle &&
    mayGiveOrders(sitting, latest) &&
    (mode !== 'following' && version < head ? (
      <InThePast onReturn={() => seek(head)} />
    ) : (
      <ActionButtons
        battle={battle}
        version={head}
        state={state ?? latest}
        recording={recording}
        isShown={shown.data?.version === head}
      />
    ));
  return (
    <BattleLayout
      className={classes.screen}
      sitting={sitting}
      playhead={playhead}
      shown={{ version: battle ? shown.data?.version : version, state: state ?? latest }}
      latest={latest}
      caption={battle ? captionOf(state) : `Round ${(state ?? latest).round}`}
      stage={stage}
      orders={orders}
    />
  );
}

function captionOf(state: BattleState | undefined): string {
  if (typeof state?.activeTeamId === 'string') return `Round ${state.round} · ${state.activeTeamId} to play`;
  return state?.waitingFor ? `Round ${state.round} · a shared turn` : 'Starting';
}
