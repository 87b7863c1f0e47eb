// @ts-check
import { defineRuleset, refuse, z } from 'skald/rules';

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

export default defineRuleset({
  id: 'tic-tac-toe',
  teams: ['x', 'o'],
  state: () => ({ cells: /** @type {(string | null)[]} */ (Array(9).fill(null)) }),
  events: {
    Marked: {
      data: { teamId: z.string(), cell: z.int() },
      evolve: (state, { teamId, cell }) => (state.cells[cell] = teamId),
      describe: ({ teamId, cell }) => `${teamId} marks cell ${cell}.`,
    },
  },
  commands: {
    mark: {
      body: { cell: z.int().min(0).max(8) },
      check: ({ state }, { cell }) => state.cells[cell] !== null && refuse('taken', `cell ${cell} is taken`),
      decide({ state, teamId, emit, end, waitFor }, { cell }) {
        emit('Marked', { teamId, cell });
        if (LINES.some((line) => line.every((at) => state.cells[at] === teamId))) end({ winner: teamId });
        else if (state.cells.includes(null)) waitFor();
        else end();
      },
    },
  },
  actions: ({ cells }) => cells.map((_, cell) => ({ type: 'mark', cell })),
});
