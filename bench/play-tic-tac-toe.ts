import { join } from 'node:path';
import type { Command } from '@skald/engine';
import { DIST, engine, localEngine, startBattle } from './product';

export interface Board {
  cells: (string | null)[];
  winner: string | null;
}

// The example imports `skald/rules`, which is the build.
const GAME = module.require(join(DIST, '../examples/rulesets/tic-tac-toe.mjs')).default;

const ruleset = new engine.Rulesets([GAME]).newest(GAME.id)!;
const content = engine.loadContent(ruleset, []).content!;
const PLAN = { ruleset, content, setup: ruleset.schemas.setupRequest.parse({}) };

function boardOf(state: object): Board {
  const { cells, winner } = state as Board;
  return { cells, winner };
}

/** Marks the cells in turn until the game is over, in a local battle: each event is hashed, and the last is signed. */
export function playLocalMarks(order: readonly number[], seed: string): Board {
  const battle = localEngine.startBattle(GAME, { seed });
  for (const cell of order) {
    const events = battle.send({ type: 'mark', cell } as Command);
    if (events instanceof engine.Refusal) throw new Error(events.detail);
    if (battle.waitingFor.length === 0) break;
  }
  return boardOf(battle.state);
}

/** The same as a simulation plays it, with no log. Unlike a bot's, each command is validated first. */
export function playRefereedMarks(order: readonly number[], seed: string): Board {
  const { referee } = startBattle(PLAN, seed);
  const { state } = referee.position;
  for (const cell of order) {
    const command = engine.readCommand(ruleset, { type: 'mark', cell } as Command);
    if (!command.ok) throw new Error(engine.summariseProblems(command.problems));
    const events = referee.execute(command.value);
    if (events instanceof engine.Refusal) throw new Error(events.detail);
    if (state.closed) break;
  }
  return boardOf(state);
}
