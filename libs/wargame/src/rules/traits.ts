import { compareText } from '@skald/engine/rules';
import { clamp } from '../numbers';
import { formOf } from './effect-forms';
import type { Conditions, EffectDefinition, RuleDefinition } from './rule-definition';
import { nameKey } from './rule-name';
import type { HeldRule } from './rulebook';
import type { Hindrance, Kind, Phase, Quorum, Step, Subject } from './vocabulary';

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
  readonly range: number;
  readonly least: number;
  readonly keeps: number;
  readonly plusD3: boolean;
  readonly when: Conditions;
  readonly models: Quorum;
}

/** Living models that have the same rules. */
export interface Share {
  readonly traits: Traits;
  readonly models: number;
  /** They are among those of whom `all` or `most` must have a rule. */
  readonly areCounted: boolean;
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

  /** The rules that enough of the models have. One that needs `all` or `most` has its lowest rating, any other its highest. */
  static ofUnit(shares: readonly Share[]): Traits {
    const sizeOf = (some: readonly Share[]): number => some.reduce((total, { models }) => total + models, 0);
    return new Traits((moment) => {
      const rated = shares.map((share) => ({ ...share, ratings: share.traits.ratingsIn(moment) }));
      const counted = rated.filter(({ areCounted }) => areCounted);
      const shared: Ratings = new Map();
      for (const rule of new Set(rated.flatMap(({ ratings }) => [...ratings.keys()]))) {
        const { models: quorum = 'all' } = rule;
        const needsOne = quorum === 'any' || quorum === 'each';
        const asked = counted.filter(({ ratings }) => ratings.has(rule) || isOfUse(rule, ratings));
        const bearers = (needsOne ? rated : asked).filter(({ ratings }) => ratings.has(rule));
        const own = bearers.map(({ ratings }) => ratings.get(rule) ?? 0);
        if (needsOne) shared.set(rule, Math.max(...own));
        else if (
          quorum === 'most'
            ? 2 * sizeOf(bearers) > sizeOf(asked)
            : bearers.length > 0 && bearers.length === asked.length
        ) {
          shared.set(rule, Math.min(...own));
        }
      }
      return shared;
    });
  }

  /** In the order of the rules' ids, so that the order of a list never changes the order of the dice. */
  in(moment: Moment): readonly Effect[] {
    return (this.effects[moment] ??= effectsOf(this.ratingsIn(moment), moment));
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

/** Adds inches to a range or a move. A penalty stops at its `least`, or at what there was if that is less. */
export function lengthened(inches: number, effects: readonly Effect[]): number {
  return effects.reduce((now, { value, least }) => Math.max(Math.min(now, least), now + value), inches);
}

/** A rule that only waives others is of no use to a model without them, which so need not have it. */
function isOfUse({ effects }: RuleDefinition, ratings: Ratings): boolean {
  return effects.some(
    ({ kind, rules = [] }) =>
      kind !== 'waive' || rules.some((written) => [...ratings.keys()].some((rule) => goesBy(rule, written))),
  );
}

function goesBy({ name, aliases }: RuleDefinition, written: string): boolean {
  return [name, ...aliases].some((own) => nameKey(own) === nameKey(written));
}

function effectsOf(ratings: Ratings, moment: Moment): Effect[] {
  const rules = [...ratings.keys()].sort((a, b) => compareText(a.id, b.id));
  const nameOf = (written: string): string | undefined => rules.find((rule) => goesBy(rule, written))?.name;
  const effects = rules.flatMap((rule) =>
    rule.effects
      .filter(({ when }) => moment === 'any' || (when?.phases?.includes(moment) ?? true))
      .filter(({ when }) => when?.with === undefined || nameOf(when.with) !== undefined)
      .flatMap((effect) => bind(rule, effect, ratings.get(rule) ?? 0) ?? []),
  );
  const waivers = effects.filter(({ kind }) => kind === 'waive');
  const waives = (waiver: Effect, { step, kind, rule }: Effect): boolean =>
    waiver.step === step && kind !== 'waive' && waiver.rules.some((written) => nameOf(written) === rule);
  // A waiver stays, to be named in events, only if it has something to waive.
  return effects.filter((effect) =>
    effect.kind === 'waive'
      ? effects.some((other) => waives(effect, other))
      : !waivers.some((waiver) => waives(waiver, effect)),
  );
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
    range: effect.range ?? 0,
    least: effect.least ?? 0,
    keeps: effect.keeps ?? 0,
    plusD3: effect.plusD3 ?? false,
    when,
    models: rule.models ?? 'all',
  };
}
