import { SPECTATORS } from '@skald/engine/rules';
import type { BattleState } from '@skald/engine/rules';
import type { Access } from '../access/credentials';
import type { Recording } from '../replay/recording';
import { servedBattleOf } from '../verification/source';
import { standingOf } from '../verification/standing';
import type { Watching } from '../verification/use-watch';

/** One battle, as one reader has it open. */
export interface Sitting {
  readonly watching: Watching;
  readonly recording: Recording;
  readonly role: Access['role'];
  /** The team of the reader's seat. */
  readonly teamId?: string | undefined;
  /** Reads the log anew from where it came. */
  readonly onRestart: () => void;
}

/** Nobody gives orders in a battle that has failed a check, or from the spectators' view, not even the operator. */
export function mayGiveOrders(
  { watching, role }: Pick<Sitting, 'watching' | 'role'>,
  latest: BattleState,
): boolean {
  const isSeated = role !== 'spectator' && watching.source.view !== SPECTATORS;
  return isSeated && !latest.closed && standingOf(watching).kind !== 'failed';
}

/** What the playhead moves along. A file, or a log whose chain has broken, gets no longer. */
export function timelineOf(sitting: Sitting): { events: Recording['events']; head: number; isLive: boolean } {
  const { watching, recording } = sitting;
  const isFollowed = servedBattleOf(watching.source) !== undefined && !watching.rejected;
  return { events: recording.events, head: watching.head, isLive: isFollowed && !recording.hasEnded };
}
