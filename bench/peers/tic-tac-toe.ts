import { Client } from 'boardgame.io/client';
import { INVALID_MOVE } from 'boardgame.io/core';

const LINES = [
  [0, 1, 2],
  [3, 4, 5],
  [6, 7, 8],
  [0, 3, 6],
  [1, 4, 7],
  [2, 5, 8],
  [0, 4, 8],
  [2, 4, 6],
];
const MARKS = ['x', 'o'];

/** The example's game in boardgame.io. A move ends the turn by itself, so it is one action. */
const GAME = {
  name: 'tic-tac-toe',
  seed: 'bench',
  disableUndo: true,
  setup: () => ({ cells: Array(9).fill(null) }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    mark({ G, playerID }, cell) {
      if (G.cells[cell] !== null) return INVALID_MOVE;
      G.cells[cell] = MARKS[playerID];
    },
  },
  endIf({ G: { cells }, ctx }) {
    const mark = MARKS[ctx.currentPlayer];
    if (LINES.some((line) => line.every((at) => cells[at] === mark))) return { winner: mark };
    return cells.includes(null) ? undefined : { winner: null };
  },
};

/** Marks the cells in turn in the headless client, until the game is over. */
export function playTwinMarks(order: readonly number[]): { cells: (string | null)[]; winner: string | null } {
  const client = Client({ game: GAME, numPlayers: 2, debug: false });
  for (const cell of order) {
    client.moves.mark(cell);
    const { G, ctx } = client.store.getState();
    if (ctx.gameover) return { cells: G.cells, winner: ctx.gameover.winner };
  }
  throw new Error('The twin has not ended');
}
