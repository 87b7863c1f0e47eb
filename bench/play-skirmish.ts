import type { TacticsState } from '@skald/tactics';
import { engine, planOf, startBattle } from './product';
import { policy, SKIRMISH } from './skirmish';
import type { Order } from './skirmish';

const PLAN = planOf(SKIRMISH);

/** Plays the skirmish to its end in Skald's kernel, and returns everyone's health then. */
export function playSkirmish(seed: string, onOrder: (order: Order) => void, plan = PLAN): number[] {
  const { referee } = startBattle(plan, seed);
  const state = referee.position.state as TacticsState;
  while (state.status === 'active') {
    const order = policy(state.combatants, state.activeId!, state.movementSpent > 0, state.hasActed);
    const events = referee.execute(order);
    if (events instanceof engine.Refusal) throw new Error(events.detail);
    onOrder(order);
  }
  return state.combatants.map(({ health }) => health);
}

/** The commands of one whole skirmish, ready to post to a battle with the same seed. */
export function skirmishBodies(seed: string): string[] {
  const bodies: string[] = [];
  playSkirmish(seed, (order) => bodies.push(JSON.stringify(order)));
  return bodies;
}
