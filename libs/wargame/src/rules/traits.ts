import { compareText } from '@skald/engine/rules';
import { formOf } from './effect-forms';
import type { Conditions, EffectDefinition, RuleDefinition } from './rule-definition';
import type { HeldRule } from './rulebook';
import type { Hindrance, Kind, Phase, Step, Subject } from './vocabulary';

/** An effect with its rule's rating filled in. */
export interface Effect {
  /** The rule's name. */
  readonly rule: string;
  readonly step: Step;
  readonly kind: Kind;
  readonly affects: Subject;
  readonly value: number;
  readonly needs: number;
  readonly rules: readonly string[];
  readonly terrain: readonly Hindrance[];
  readonly when: Conditions;
}

/** `any` is for what holds all game long, such as a model's wounds. */
type Moment = Phase | 'any';
type Ratings = Map<RuleDefinition, number>;

/** What the rules of a model, a weapon or a unit come to. Each phase is worked out once, when first asked for. */
export class Traits {
  private readonly effects: Partial<Record<Moment, readonly Effect[]>> = {};

  private constructor(private readonly ratingsIn: (moment: Moment) => Ratings) {}

  /** Copies of a rule count once, and their ratings add. */
  static of(held: readonly HeldRule[]): Traits {
    return new Traits((moment) => {
      const ratings: Ratings = new Map();
      for (const { rule, rating, phases } of held) {
        if (moment !== 'any' && !(phases.includes(moment) && rule.phases.includes(moment))) continue;
        ratings.set(rule, (ratings.get(rule) ?? 0) + rating);
      }
      return ratings;
    });
  }

  /** The rules that all of them have, each at its lowest rating. */
  static sharedBy(all: readonly Traits[]): Traits {
    return new Traits((moment) => {
      const [first = [], ...others] = all.map((traits) => traits.ratingsIn(moment));
      const shared: Ratings = new Map();
      for (const [rule, rating] of first) {
        if (!others.every((ratings) => ratings.has(rule))) continue;
        shared.set(rule, Math.min(rating, ...others.map((ratings) => ratings.get(rule) ?? 0)));
      }
      return shared;
    });
  }

  /** In the order of the rules' ids, so that the order of a list never changes the order of the dice. */
  in(moment: Moment): readonly Effect[] {
    return (this.effects[moment] ??= [...this.ratingsIn(moment)]
      .sort(([a], [b]) => compareText(a.id, b.id))
      .flatMap(([rule, rating]) =>
        rule.effects
          .filter(({ when }) => moment === 'any' || (when?.phases?.includes(moment) ?? true))
          .flatMap((effect) => bind(rule, effect, rating) ?? []),
      ));
  }

  all(moment: Moment, step: Step, kind: Kind): Effect[] {
    return this.in(moment).filter((effect) => effect.kind === kind && effect.step === step);
  }

  /** Of rules that do the same thing, the one with the highest value. */
  best(moment: Moment, kind: Kind): Effect | undefined {
    let best: Effect | undefined;
    for (const effect of this.in(moment)) {
      if (effect.kind === kind && (!best || effect.value > best.value)) best = effect;
    }
    return best;
  }
}

export function totalOf(amounts: readonly { readonly value: number }[]): number {
  let total = 0;
  for (const { value } of amounts) total += value;
  return total;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

function bind(rule: RuleDefinition, effect: EffectDefinition, rating: number): Effect | undefined {
  const { step, kind, affects, value = 0, needs = 6, rules = [], terrain = [], when = {} } = effect;
  if (rating === 0 && typeof value === 'string') return undefined;
  const [least, most] = formOf(step, kind)?.value ?? [0, 0];
  const rated = value === '-X' ? -rating : rating;
  return {
    rule: rule.name,
    step,
    kind,
    affects,
    value: clamp(typeof value === 'string' ? rated : value, least, most),
    needs: clamp(needs === 'X' ? rating : needs, 2, 6),
    rules,
    terrain,
    when,
  };
}
