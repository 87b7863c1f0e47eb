import { ThrownRolls } from '../battle/rolls';

/** The rolls with which an action goes on longest: each blow is critical, each save fails, each chance is made and few fall. */
export class LongestRolls extends ThrownRolls {
  constructor() {
    super({ roll: () => 1 });
  }

  override d20(outcomeOf?: (face: number) => unknown): number {
    return outcomeOf?.(20) === 'critical' ? 20 : 1;
  }

  override d20Pair(): [number, number] {
    return [20, 20];
  }
}
