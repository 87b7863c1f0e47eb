import { Referee } from '../play/referee';
import type { PlayContext, Step } from '../play/referee';
import type { BattleOpening } from '../rules';
import { ensureSame, show, stored } from './ensure';

/** Plays a fight's commands again, as verification will, and expects the same events. */
export function checkReexecution(context: PlayContext, opening: BattleOpening, steps: readonly Step[]): void {
  let { position } = Referee.start(context, stored(opening)).referee;
  for (const { command, events } of steps) {
    // Through canonical JSON each time: rules must not depend on the order of keys, or on anything outside the state.
    position = stored(position);
    const again = new Referee(context, position).execute(stored(command));
    ensureSame(
      again,
      events,
      `${show(command)} has other events the second time; a rule may depend on a variable outside the state, or on the order of an object's keys`,
    );
  }
}
