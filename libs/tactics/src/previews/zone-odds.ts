import type { Board } from '../battle/board';
import type { Combatant, Zone } from '../battle/state';
import { BranchingRolls } from '../odds/branching-rolls';
import { Budget, withinBudget } from '../odds/budget';
import { Stage } from '../odds/stage';
import { FateTally } from '../odds/tally';
import type { TargetOdds } from '../odds/tally';
import { influenceOf } from '../zones/influence';
import { allowsSave } from '../zones/ticks';

/** Few, since a page asks at each step of a player's aim. */
const EVENTS_TO_COUNT = 2000;

/** What a zone does to a combatant each time that it acts. */
export interface ZoneOdds {
  readonly statusId: string | undefined;
  /** Whether a save keeps the status off. */
  readonly allowsSave: boolean;
  /** Without the triggers that it may set off. Undefined when it rolls too many dice to count. */
  readonly odds: TargetOdds | undefined;
}

/** With `atTurnStart`, for a combatant that stands in the zone, and by then will have stopped defending. */
export function zoneOdds(board: Board, zone: Zone, visitor: Combatant, atTurnStart: boolean): ZoneOdds {
  const budget = new Budget(EVENTS_TO_COUNT);
  const rolls = new BranchingRolls(budget);
  const tally = new FateTally();
  const cast = [{ ...visitor, defending: visitor.defending && !atTurnStart }];
  const odds = withinBudget(() => {
    do {
      const fate = new Stage(board, cast, rolls, budget).tick(zone, visitor);
      tally.add(rolls.probability, fate);
    } while (rolls.advance());
    return tally.odds(visitor.id);
  });
  return {
    statusId: influenceOf(board.content, zone, visitor)?.statusId,
    allowsSave: allowsSave(zone),
    odds,
  };
}
