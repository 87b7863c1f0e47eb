import type { Board } from '../battle/board';
import { areAllies } from '../battle/roster';
import type { Combatant } from '../battle/state';
import type { TacticsContent } from '../content/content';
import type { Cell } from '../grid/grid';
import { hasLineOfSight } from '../grid/sight';
import { anyCovers } from '../movement/ground';
import { statusThat } from '../statuses/modifiers';
import { zonesWhere } from '../zones/influence';
import type { Influence } from '../zones/influence';

const isObscuring = ({ terrain }: Influence): boolean => terrain === 'ObscuredTerrain';

export function canSee(board: Board, viewer: Combatant, from: Cell, to: Cell): boolean {
  const fog = zonesWhere(board, viewer, isObscuring);
  return hasLineOfSight(
    board.state.grid,
    from,
    to,
    fog.length > 0 ? (x, y) => anyCovers(fog, x, y) : undefined,
  );
}

export function isHiddenFrom(content: TacticsContent, target: Combatant, viewer: Combatant): boolean {
  return !areAllies(target, viewer) && statusThat(content, target, 'untargetable') !== undefined;
}
