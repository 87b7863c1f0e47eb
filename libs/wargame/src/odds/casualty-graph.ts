import { chanceToLand, dueModel } from '../attacks/allocation';
import type { Aim, Wards } from '../attacks/allocation';
import type { Model } from '../battle/state';
import { entryAt } from '../entry-at';
import type { Fighter } from '../units/fighter';
import type { ModelKind } from '../units/unit-sheet';
import type { Budget } from './budget';

/** One way that the target can be left. */
export interface Casualties {
  readonly models: readonly Model[];
  readonly wounds: number;
  readonly kills: number;
}

/** The chance of each of a graph's states, at its index. */
export type Spread = number[];

/** Moves a spread on by one bundle of wounds. */
export type Landing = (spread: Spread) => Spread;

/** The states that wounds can bring a target to, found as they are reached. State 0 is how it starts. */
export class CasualtyGraph {
  readonly states: Casualties[];
  private readonly indexByKey = new Map<string, number>();

  constructor(
    private readonly target: Fighter,
    private readonly budget: Budget,
  ) {
    this.states = [{ models: target.models, wounds: 0, kills: 0 }];
  }

  /** Steps 7 to 9 for a bundle of `size` wounds. */
  landing(size: number, aim: Aim | undefined, wardsOf: (kind: ModelKind) => Wards): Landing {
    const exits: ([state: number, chance: number][] | undefined)[] = [];
    const landedByKind = new Map<ModelKind, number[]>();
    const exitsOf = (state: number): [number, number][] => {
      const { models } = entryAt(this.states, state);
      this.budget.spend(5 * models.length);
      const due = dueModel(this.target.sheet, models, aim);
      if (due === undefined) return [[state, 1]];
      const kind = entryAt(this.target.sheet.models, due);
      const landed = landedByKind.get(kind) ?? this.binomial(size, chanceToLand(wardsOf(kind)));
      landedByKind.set(kind, landed);
      const { woundsLeft } = entryAt(models, due);
      const fatal = landed.slice(woundsLeft).reduce((sum, chance) => sum + chance, 0);
      return [...landed.slice(0, woundsLeft), fatal].flatMap((chance, wounds) =>
        chance > 0 ? [[this.after(state, due, wounds), chance] as [number, number]] : [],
      );
    };

    return (spread) => {
      const next: Spread = new Array<number>(spread.length).fill(0);
      let work = spread.length;
      for (let state = 0; state < spread.length; state++) {
        const weight = spread[state] ?? 0;
        if (weight === 0) continue;
        const ways = (exits[state] ??= exitsOf(state));
        work += 4 * ways.length;
        for (const [to, chance] of ways) {
          while (next.length <= to) next.push(0);
          next[to] = (next[to] ?? 0) + weight * chance;
        }
      }
      this.budget.spend(work);
      return next;
    };
  }

  private after(state: number, model: number, wounds: number): number {
    if (wounds === 0) return state;
    const before = entryAt(this.states, state);
    this.budget.spend(100 + 15 * before.models.length);
    const struck = entryAt(before.models, model);
    const woundsLeft = struck.woundsLeft - wounds;
    const models = before.models.with(model, { ...struck, woundsLeft });
    const key = String.fromCharCode(...models.map((each) => each.woundsLeft));
    let index = this.indexByKey.get(key);
    if (index === undefined) {
      index = this.states.length;
      this.states.push({
        models,
        wounds: before.wounds + wounds,
        kills: before.kills + Number(woundsLeft === 0),
      });
      this.indexByKey.set(key, index);
    }
    return index;
  }

  private binomial(trials: number, chance: number): number[] {
    this.budget.spend(4 * trials * trials);
    let chances = [1];
    for (let trial = 0; trial < trials; trial++) {
      const before = chances;
      chances = [...before, 0].map(
        (missed, count) => missed * (1 - chance) + (before[count - 1] ?? 0) * chance,
      );
    }
    return chances;
  }
}
