import { faster, interleave, rateOf } from '../measure';
import type { Row } from '../measure';
import { playTwinMarks } from '../peers/tic-tac-toe';
import { playLocalMarks, playRefereedMarks } from '../play-tic-tac-toe';
import type { Board } from '../play-tic-tac-toe';
import { engine } from '../product';

const PEER = "boardgame.io's headless client";

/** For each game, the order in which its cells are marked. */
const ORDERS = Array.from({ length: 500 }, (_, game) =>
  engine.shuffle(
    new engine.CommittedDice(engine.Seed.fromText('tic-tac-toe'), 'bot', game, ''),
    [0, 1, 2, 3, 4, 5, 6, 7, 8],
  ),
);

/** Starting a game takes time on both sides, and only marks count. The quicker go through the games more often. */
export function marks(play: (order: readonly number[], seed: string) => Board, passes: number) {
  let boards: Board[] = [];
  for (let pass = 0; pass < passes; pass++) boards = ORDERS.map((order, game) => play(order, `game-${game}`));
  return { count: passes * boards.flatMap(({ cells }) => cells).filter(Boolean).length, outcome: boards };
}

export async function measureTicTacToe(): Promise<Row[]> {
  const { local, refereed, twin } = await interleave({
    local: () => rateOf(() => marks(playLocalMarks, 4)),
    refereed: () => rateOf(() => marks(playRefereedMarks, 20)),
    twin: () => rateOf(() => marks(playTwinMarks, 2)),
  });
  if (local.checksum !== twin.checksum || refereed.checksum !== twin.checksum) {
    throw new Error('The same marks came to different boards');
  }
  return [
    faster('Tic-tac-toe moves through `defineRuleset`, in simulation', refereed, PEER, twin, 20),
    faster('The same through `startBattle`, hashed and signed', local, PEER, twin),
  ];
}
