import { chanceToLand, dueModel } from '../attacks/allocation';
import type { Aim, Wards } from '../attacks/allocation';
import type { Model } from '../battle/state';
import { cached } from '../cached';
import { entryAt } from '../entry-at';
import { sum } from '../numbers';
import type { Fighter } from '../units/fighter';
import type { ModelKind } from '../units/unit-sheet';
import type { Budget } from './budget';
import { NEGLIGIBLE } from './wound-chances';

/** One way that the target can be left. */
export interface Casualties {
  readonly models: readonly Model[];
  readonly wounds: number;
  /** The indexes of the dead, in the order in which they died. */
  readonly killed: readonly number[];
}

/** The chance of each of a graph's states, at its index. States beyond its end have none. */
export type Spread = Float64Array;

interface Exit {
  readonly to: number;
  readonly chance: number;
}

/** Moves a spread on by one bundle of wounds. */
export type Landing = (spread: Spread) => Spread;

/** The states that wounds can bring a target to, found as they are reached. State 0 is how it starts. */
export class CasualtyGraph {
  readonly states: Casualties[];
  /** For each state, its models' wounds as one character each. */
  private readonly keys: string[];
  private readonly indexByKey = new Map<string, number>();

  constructor(
    private readonly target: Fighter,
    private readonly budget: Budget,
  ) {
    this.states = [{ models: target.models, wounds: 0, killed: [] }];
    this.keys = [String.fromCharCode(...target.models.map(({ woundsLeft }) => woundsLeft))];
  }

  /** Steps 7 to 9 for a bundle of `size` wounds. */
  landing(size: number, aim: Aim | undefined, wardsOf: (kind: ModelKind) => Wards): Landing {
    const exits: (Exit[] | undefined)[] = [];
    const landedByKind = new Map<ModelKind, number[]>();
    const exitsOf = (state: number): Exit[] => {
      const { models } = entryAt(this.states, state);
      this.budget.spend(500 + 5 * models.length);
      const due = dueModel(this.target.sheet, models, aim);
      if (due === undefined) return [{ to: state, chance: 1 }];
      const kind = entryAt(this.target.sheet.models, due);
      const landed = cached(landedByKind, kind, () =>
        binomial(size, chanceToLand(wardsOf(kind)), this.budget),
      );
      const { woundsLeft } = entryAt(models, due);
      const fatal = sum(landed.slice(woundsLeft));
      return [...landed.slice(0, woundsLeft), fatal].flatMap((chance, wounds) =>
        chance > 0 ? [{ to: this.after(state, due, wounds), chance }] : [],
      );
    };

    return (spread) => {
      // Finding exits adds states, so it comes before the next spread is sized.
      while (exits.length < spread.length) exits.push(undefined);
      for (let state = 0; state < spread.length; state++) {
        if ((spread[state] ?? 0) >= NEGLIGIBLE) exits[state] ??= exitsOf(state);
      }
      const next = new Float64Array(this.states.length);
      let work = 300 + 3 * next.length;
      for (let state = 0; state < spread.length; state++) {
        const weight = spread[state] ?? 0;
        const ways = exits[state];
        if (weight < NEGLIGIBLE || !ways) continue;
        work += 2 * ways.length;
        for (const { to, chance } of ways) next[to] = (next[to] ?? 0) + weight * chance;
      }
      this.budget.spend(work);
      return next;
    };
  }

  private after(state: number, model: number, wounds: number): number {
    if (wounds === 0) return state;
    const before = entryAt(this.states, state);
    this.budget.spend(300 + 20 * before.models.length);
    const struck = entryAt(before.models, model);
    const woundsLeft = struck.woundsLeft - wounds;
    const earlier = entryAt(this.keys, state);
    const key = earlier.slice(0, model) + String.fromCharCode(woundsLeft) + earlier.slice(model + 1);
    let index = this.indexByKey.get(key);
    if (index === undefined) {
      index = this.states.length;
      this.keys.push(key);
      this.states.push({
        models: before.models.with(model, { id: struck.id, maxWounds: struck.maxWounds, woundsLeft }),
        wounds: before.wounds + wounds,
        killed: woundsLeft === 0 ? [...before.killed, model] : before.killed,
      });
      this.indexByKey.set(key, index);
    }
    return index;
  }
}

/** The chance of exactly so many successes, at that index. */
export function binomial(trials: number, chance: number, budget: Budget): number[] {
  budget.spend(4 * trials * trials);
  let chances = [1];
  for (let trial = 0; trial < trials; trial++) {
    const before = chances;
    chances = [...before, 0].map(
      (missed, count) => missed * (1 - chance) + (before[count - 1] ?? 0) * chance,
    );
  }
  return chances;
}
