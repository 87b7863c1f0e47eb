import { guardOf, NO_WARDS, wardsOf } from '../attacks/allocation';
import type { Attack } from '../attacks/attack';
import type { Infliction } from '../attacks/infliction';
import { cached } from '../cached';
import { entryAt } from '../entry-at';
import { attackOutcome, inflictionOutcome } from '../odds/attack-outcome';
import type { Ending, Reckoner } from '../odds/attack-outcome';
import { CasualtyGraph } from '../odds/casualty-graph';
import type { Spread } from '../odds/casualty-graph';
import { NEGLIGIBLE } from '../odds/wound-chances';
import type { Phase } from '../rules/vocabulary';
import type { Armament } from '../units/unit-sheet';
import type { Belligerent, Condition } from './belligerent';

/** The chance of each of a unit's conditions. */
export type Prospects = ReadonlyMap<Condition, number>;

export function addTo<Key>(chances: Map<Key, number>, key: Key, chance: number): void {
  if (chance >= NEGLIGIBLE) chances.set(key, (chances.get(key) ?? 0) + chance);
}

/** What attacks, hits and wounds do to one unit. A melee asks the same of it many times over, so it keeps its answers. */
export class Harm {
  private readonly attacks = new Map<Condition, Map<string, (Ending & { condition: Condition })[]>>();
  private readonly others = new Map<Condition, Map<string, Prospects>>();
  private readonly armaments = new Map<Armament, number>();

  constructor(
    readonly unit: Belligerent,
    readonly reckoner: Reckoner,
  ) {}

  byAttack(before: Condition, attack: Attack): readonly (Ending & { condition: Condition })[] {
    const salvos = attack.salvos.map(({ armament, attacks }) => `${this.idOf(armament)}×${attacks}`);
    const { charging, choice = '' } = attack.situation;
    const known = cached(this.attacks, before, () => new Map());
    return cached(known, `${salvos.join()} ${String(charging)} ${choice}`, () =>
      attackOutcome(attack, this.reckoner).endings.map(({ casualties, backfires, chance }) => {
        this.reckoner.budget.spend(300 + 20 * casualties.models.length);
        return {
          casualties,
          backfires,
          chance,
          condition: this.unit.with(casualties.models, before.selfInflicted),
        };
      }),
    );
  }

  /** One lot of hits after another, while any model is left. */
  byHits(before: Prospects, inflictions: readonly Infliction[]): Prospects {
    return inflictions.reduce(
      (prospects, infliction) =>
        this.each(
          prospects,
          `${this.idOf(infliction.source)}×${infliction.hits}`,
          ({ fighter, selfInflicted }) => {
            const after = new Map<Condition, number>();
            for (const { casualties, chance } of inflictionOutcome(fighter, infliction, this.reckoner)
              .endings) {
              addTo(after, this.unit.with(casualties.models, selfInflicted), chance);
            }
            return after;
          },
        ),
      before,
    );
  }

  /** Single wounds that the unit deals itself. With no `phase`, nothing ignores them. */
  byOwnWounds(before: Condition, count: number, phase?: Phase): Prospects {
    const certain = new Map([[before, 1]]);
    if (count === 0) return certain;
    return this.each(certain, `${phase ?? ''} ${count}`, ({ fighter, selfInflicted }) => {
      const { sheet, models } = fighter;
      const guard = guardOf(sheet, models);
      const graph = new CasualtyGraph(fighter, this.reckoner.budget);
      const land = graph.landing(1, undefined, (kind) =>
        phase ? wardsOf(kind, guard, phase, [], sheet.rulebook) : NO_WARDS,
      );
      let spread: Spread = Float64Array.of(1);
      for (let wound = 0; wound < count; wound++) spread = land(spread);
      const after = new Map<Condition, number>();
      spread.forEach((chance, state) => {
        const casualties = entryAt(graph.states, state);
        if (chance > 0) {
          addTo(after, this.unit.with(casualties.models, selfInflicted + casualties.wounds), chance);
        }
      });
      return after;
    });
  }

  private each(prospects: Prospects, key: string, step: (before: Condition) => Prospects): Prospects {
    const after = new Map<Condition, number>();
    for (const [before, chance] of prospects) {
      const known = cached(this.others, before, () => new Map());
      const results = before.isGone ? new Map([[before, 1]]) : cached(known, key, () => step(before));
      this.reckoner.budget.spend(200 + 30 * results.size);
      for (const [condition, share] of results) addTo(after, condition, chance * share);
    }
    return after;
  }

  private idOf(armament: Armament): number {
    return cached(this.armaments, armament, () => this.armaments.size);
  }
}
