import type { Board } from '../battle/board';
import { areAllies, isStanding } from '../battle/roster';
import type { Combatant, TacticsState, Zone } from '../battle/state';
import { isDifficult, isOnGrid, isWall } from '../grid/grid';
import { covers } from '../grid/shapes';
import { traitsWith } from '../monsters/traits';
import { currentSpeed } from '../statuses/modifiers';
import { zonesWhere } from '../zones/influence';
import type { Influence } from '../zones/influence';

export const IMPASSABLE = 0;

const isSlowing = ({ terrain }: Influence): boolean =>
  terrain === 'DifficultTerrain' || terrain === 'DangerousTerrain';
const isBlocking = ({ terrain }: Influence): boolean => terrain === 'BlockingTerrain';
const isHarmful = (influence: Influence): boolean => influence.isHarmful;

/** The board as one combatant finds it underfoot. */
export class Ground {
  readonly state: TacticsState;
  private readonly flies: boolean;
  private readonly slowing: readonly Zone[];
  private readonly blocking: readonly Zone[];
  private readonly harmful: readonly Zone[];

  constructor(
    board: Board,
    readonly walker: Combatant,
  ) {
    this.state = board.state;
    this.flies = traitsWith(board.content, walker, 'Flying').length > 0;
    this.slowing = zonesWhere(board, walker, isSlowing);
    this.blocking = zonesWhere(board, walker, isBlocking);
    this.harmful = zonesWhere(board, walker, isHarmful);
  }

  /** What a step to a neighbouring cell costs, or `IMPASSABLE`. It does not look at who stands there. */
  stepCost(fromX: number, fromY: number, x: number, y: number): number {
    const { grid } = this.state;
    if (!isOnGrid(grid, x, y) || isWall(grid, x, y) || this.isBarred(fromX, fromY, x, y)) return IMPASSABLE;
    if (x !== fromX && y !== fromY && this.isCornerClosed(fromX, fromY, x, y)) return IMPASSABLE;
    return !this.flies && (isDifficult(grid, x, y) || anyCovers(this.slowing, x, y)) ? 2 : 1;
  }

  /** Whether getting from one cell to another would enter a blocking zone. */
  isBarred(fromX: number, fromY: number, x: number, y: number): boolean {
    for (const zone of this.blocking) if (covers(zone, x, y) && !covers(zone, fromX, fromY)) return true;
    return false;
  }

  isHarmful(x: number, y: number): boolean {
    return anyCovers(this.harmful, x, y);
  }

  isEnemy(other: Combatant): boolean {
    return !areAllies(other, this.walker) && isStanding(other);
  }

  /** A diagonal step may not brush a wall, nor slip between two barred cells, as in a ring or a slanting line. */
  private isCornerClosed(fromX: number, fromY: number, x: number, y: number): boolean {
    const { grid } = this.state;
    if (isWall(grid, x, fromY) || isWall(grid, fromX, y)) return true;
    return this.isBarred(fromX, fromY, x, fromY) && this.isBarred(fromX, fromY, fromX, y);
  }
}

export function anyCovers(zones: readonly Zone[], x: number, y: number): boolean {
  for (const zone of zones) if (covers(zone, x, y)) return true;
  return false;
}

/** Of the active combatant. */
export function movementLeft({ state, content }: Board, walker: Combatant): number {
  return Math.max(0, currentSpeed(content, walker) - state.movementSpent);
}
