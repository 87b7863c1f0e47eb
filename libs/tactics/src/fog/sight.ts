import { audiencesOf, SPECTATORS } from '@skald/engine/rules';
import type { Audience } from '@skald/engine/rules';
import { canSee, isHiddenFrom } from '../abilities/line-of-sight';
import type { Board } from '../battle/board';
import { isStanding, sideOf, sideOfTeam } from '../battle/roster';
import type { Combatant, TacticsState, Zone } from '../battle/state';
import { distance, isSameCell } from '../grid/grid';
import type { Cell } from '../grid/grid';

const DEFAULT_SIGHT = 8;

/** Whether a combatant, if it stood on `from`, would have a cell in sight. */
export function overlooks(board: Board, watcher: Combatant, cell: Cell, from = watcher.position): boolean {
  const away = distance(from, cell);
  return away <= (watcher.sight ?? DEFAULT_SIGHT) && (away <= 1 || canSee(board, watcher, from, cell));
}

/** The audiences of other sides that see a combatant. */
export function watchersOf(board: Board, one: Combatant): Audience[] {
  const { state, content } = board;
  const { position: cell, exposedTo } = one;
  const spots = (watcher: Combatant): boolean =>
    (distance(watcher.position, cell) <= 1 || !isHiddenFrom(content, one, watcher)) &&
    overlooks(board, watcher, cell);
  return audiencesThat(
    state,
    sideOf(one),
    (side) => exposedTo?.includes(side) === true || anyOf(state, side, spots),
  );
}

/** By audience of another side: a 1 for each cell of a zone that it sees, or that someone whom it sees stands on. */
export function sightsOf(board: Board, zone: Zone): Map<Audience, string> {
  const { state } = board;
  const byCell = zone.cells.map((cell) =>
    audiencesThat(
      state,
      sideOf(zone),
      (side) =>
        anyOf(state, side, (watcher) => overlooks(board, watcher, cell)) ||
        state.combatants.some(
          ({ position, exposedTo }) => exposedTo?.includes(side) && isSameCell(position, cell),
        ),
    ),
  );
  const audiences = new Set([...Object.keys(zone.sights ?? {}), ...byCell.flat()]);
  const marks = (audience: Audience): string =>
    byCell.map((seers) => Number(seers.includes(audience))).join('');
  return new Map([...audiences].map((audience) => [audience, marks(audience)]));
}

export function marksOf(sights: Zone['sights'], audience: Audience): string | undefined {
  return sights && Object.hasOwn(sights, audience) ? sights[audience] : undefined;
}

/** The audiences that see a zone end: its own side, and those who see a part of it or someone inside it. */
export function witnessesOf(state: TacticsState, zone: Zone, inside: readonly Combatant[]): Audience[] {
  return audiencesOf(state.teams).filter(
    (audience) => seesZone(state, audience, zone) || inside.some((one) => !isUnseenBy(state, audience, one)),
  );
}

export function seesZone(state: TacticsState, audience: Audience, zone: Zone): boolean {
  return isOwn(state, audience, zone) || (marksOf(zone.sights, audience)?.includes('1') ?? false);
}

/** In the whole state: whether an audience is of a combatant's or a zone's own side. */
export function isOwn(
  state: TacticsState,
  audience: Audience,
  owned: Pick<Combatant, 'teamId' | 'side'>,
): boolean {
  return audience !== SPECTATORS && sideOfTeam(state, audience) === sideOf(owned);
}

/** Never so in an audience's own state, which holds only those whom it sees. */
export function isUnseenBy(state: TacticsState, audience: Audience, one: Combatant): boolean {
  return one.seenBy !== undefined && !one.seenBy.includes(audience) && !isOwn(state, audience, one);
}

/** The teams of the sides that see something of `ownSide`'s. Spectators see only what every side does. */
function audiencesThat(
  { teams }: TacticsState,
  ownSide: string,
  sees: (side: string) => boolean,
): Audience[] {
  const audiences: Audience[] = [];
  let isSeenByAll = true;
  for (const { id, side = id } of teams) {
    if (side === ownSide) continue;
    if (sees(side)) audiences.push(id);
    else isSeenByAll = false;
  }
  return isSeenByAll ? [...audiences, SPECTATORS] : audiences;
}

function anyOf({ combatants }: TacticsState, side: string, sees: (watcher: Combatant) => boolean): boolean {
  return combatants.some((watcher) => sideOf(watcher) === side && isStanding(watcher) && sees(watcher));
}
