import type { Dice, EndingEvent } from '@skald/engine/rules';
import { perform } from '../abilities/perform';
import type { Plan } from '../abilities/plan';
import type { TacticsEvent } from '../battle/events';
import { evolve } from '../battle/evolve';
import { Fight } from '../battle/fight';
import type { Board } from '../battle/fight';
import type { Rolls } from '../battle/rolls';
import { isStanding } from '../battle/roster';
import type { Combatant } from '../battle/state';
import { leap } from '../movement/leap';
import { BranchingRolls } from './branching-rolls';
import type { Budget } from './budget';

/** One way that an action can turn out for one target. */
export interface Outcome {
  readonly probability: number;
  readonly isHit: boolean;
  readonly isCritical: boolean;
  readonly isDefeated: boolean;
  /** The health that it loses. */
  readonly lost: number;
}

/** The user as a leap may leave it. `landing` is set when the leap is still to be played. */
interface Arrival {
  probability: number;
  readonly user: Combatant;
  readonly landing: Plan['landing'];
}

const NO_DICE: Dice = {
  roll() {
    throw new Error('An action rolled a die that its odds cannot follow');
  },
};

/** Plays the real action for each way that its rolls can come out, on copies of only the user and one target. */
export class Rehearsal {
  constructor(
    private readonly board: Board,
    private readonly plan: Plan,
    private readonly budget: Budget,
  ) {}

  *outcomesFor(target: Combatant): Generator<Outcome> {
    for (const arrival of this.arrivals(target)) {
      const rolls = new BranchingRolls(this.budget);
      do {
        const outcome = this.play(arrival, target, rolls);
        yield { ...outcome, probability: arrival.probability * rolls.probability };
      } while (rolls.advance());
    }
  }

  /**
   * The zones that a leap lands in may hurt the user by any of many amounts. Those that make no difference to the
   * target are put together, or each would multiply the ways of the blow that follows.
   */
  private arrivals(target: Combatant): Iterable<Arrival> {
    const { user: leaper, landing } = this.plan;
    if (!landing || target === leaper) return [{ probability: 1, user: leaper, landing }];

    const alike = new Map<string, Arrival>();
    const rolls = new BranchingRolls(this.budget);
    do {
      const user = { ...leaper };
      leap(this.stage([user], rolls), user, landing);
      // Only a trait, Berserker, makes a blow depend on its dealer's health.
      const key = JSON.stringify([isStanding(user), user.statuses, user.traitIds.length > 0 && user.health]);
      const arrival = alike.get(key) ?? { probability: 0, user, landing: undefined };
      arrival.probability += rolls.probability;
      alike.set(key, arrival);
    } while (rolls.advance());
    return alike.values();
  }

  private play(arrival: Arrival, target: Combatant, rolls: Rolls): Omit<Outcome, 'probability'> {
    const { plan } = this;
    const user = { ...arrival.user };
    const victim = target === plan.user ? user : { ...target };
    const copiesOf = (originals: readonly Combatant[]): Combatant[] =>
      originals
        .filter((one) => one === target || one === plan.user)
        .map((one) => (one === target ? victim : user));

    let isCritical = false;
    let lost = 0;
    const fight = this.stage(victim === user ? [user] : [user, victim], rolls, ({ type, data }) => {
      if (type === 'AttackRolled') isCritical = data.critical;
      if (type === 'DamageDealt' && data.targetId === target.id) lost += data.amount - (data.overkill ?? 0);
    });
    const hit = perform(fight, {
      ...plan,
      user,
      landing: arrival.landing,
      reached: copiesOf(plan.reached),
      bonuses: plan.bonuses.map((bonus) => ({ ...bonus, candidates: copiesOf(bonus.candidates) })),
    });
    const isHit = hit.includes(victim) || !plan.reached.includes(target);
    return { isHit, isCritical, isDefeated: victim.condition === 'defeated', lost };
  }

  private stage(
    combatants: Combatant[],
    rolls: Rolls,
    observe?: (event: TacticsEvent | EndingEvent) => void,
  ): Fight {
    const state = { ...this.board.state, combatants };
    const emit = (event: TacticsEvent | EndingEvent): void => {
      this.budget.spend(1);
      evolve(state, event);
      observe?.(event);
    };
    return new Fight({ state, content: this.board.content, dice: NO_DICE, emit }, rolls);
  }
}
