import { dueModel, wardsOf } from '../attacks/allocation';
import type { Wards } from '../attacks/allocation';
import { afterEachRoll } from '../attacks/attack';
import type { Attack, Salvo } from '../attacks/attack';
import { planInfliction } from '../attacks/infliction';
import type { Infliction } from '../attacks/infliction';
import { hitFactor } from '../attacks/volley';
import type { Volley } from '../attacks/volley';
import { volleyOf } from '../attacks/volley-cache';
import { cached } from '../cached';
import { entryAt } from '../entry-at';
import type { Effect } from '../rules/traits';
import type { Fighter } from '../units/fighter';
import type { ModelKind } from '../units/unit-sheet';
import type { Budget } from './budget';
import { CasualtyGraph } from './casualty-graph';
import type { Casualties, Landing, Spread } from './casualty-graph';
import { chancesOfInflictedHit, chancesOfOneAttack } from './volley-chances';
import { NEGLIGIBLE } from './wound-chances';
import type { Cell, WoundChances } from './wound-chances';

/** One way that an attack can end. */
export interface Ending {
  readonly casualties: Casualties;
  /** The wounds that it deals its own unit. */
  readonly backfires: number;
  readonly chance: number;
}

export interface AttackOutcome {
  readonly endings: readonly Ending[];
  /** All that can act on the attack. */
  readonly effects: ReadonlySet<Effect>;
}

export interface Reckoner {
  readonly budget: Budget;
  /** Tell endings apart by their backfires too. Without this, all have none. */
  readonly countsBackfires?: boolean;
  /** Tables that are worth keeping from one attack to the next, since a melee asks about many that are much alike. */
  readonly tables?: Map<Volley, Map<string, WoundChances>>;
}

interface Reckoning extends Reckoner {
  readonly attack: Attack;
  readonly infliction: Infliction | undefined;
  readonly graph: CasualtyGraph;
  readonly effects: Set<Effect>;
}

/** A spread for each number of backfires, at that index. */
type Spreads = Spread[];

/** The exact distribution of an attack, carried weapon by weapon over every state that the target can be in. */
export function attackOutcome(planned: Attack, reckoner: Reckoner): AttackOutcome {
  return outcomeOf(planned, reckoner, undefined);
}

/** The same for hits that take no roll to hit. */
export function inflictionOutcome(
  target: Fighter,
  infliction: Infliction,
  reckoner: Reckoner,
): AttackOutcome {
  return outcomeOf(planInfliction(target, infliction), reckoner, infliction);
}

function outcomeOf(planned: Attack, reckoner: Reckoner, infliction: Infliction | undefined): AttackOutcome {
  const graph = new CasualtyGraph(planned.target, reckoner.budget);
  const effects = new Set<Effect>();
  const all: Spreads = [];
  for (const [attack, chance] of infliction ? [[planned, 1] as const] : afterEachRoll(planned)) {
    const reckoning: Reckoning = { attack, infliction, graph, effects, ...reckoner };
    let spreads: Spreads = [Float64Array.of(chance)];
    for (const salvo of attack.salvos) spreads = afterSalvo(reckoning, salvo, spreads);
    spreads.forEach((spread, backfires) => addInto(all, backfires, spread));
  }
  const endings: Ending[] = [];
  all.forEach((spread, backfires) => {
    spread.forEach((chance, state) => {
      if (chance > 0) endings.push({ casualties: entryAt(graph.states, state), backfires, chance });
    });
  });
  return { endings, effects };
}

function afterSalvo(reckoning: Reckoning, salvo: Salvo, spreads: Spreads): Spreads {
  const after: Spreads = [];
  spreads.forEach((spread, backfires) => {
    for (const [volley, part] of splitByVolley(reckoning, salvo, spread)) {
      const results = volley ? fire(reckoning, salvo, volley, part) : [part];
      results.forEach((result, more) => addInto(after, backfires + more, result));
    }
  });
  return after.map((spread) => widened(spread, reckoning.graph.states.length));
}

/** Earlier weapons may have changed who is left, and so which rules protect the target, or left nobody. */
function splitByVolley(
  { attack, graph, budget }: Reckoning,
  salvo: Salvo,
  spread: Spread,
): Map<Volley | undefined, Spread> {
  const parts = new Map<Volley | undefined, Spread>();
  spread.forEach((chance, state) => {
    if (chance < NEGLIGIBLE) return;
    const { models } = entryAt(graph.states, state);
    budget.spend(600 + 10 * models.length * attack.target.sheet.kinds.length);
    const isGone = dueModel(attack.target.sheet, models, salvo.aim) === undefined;
    const volley = isGone ? undefined : volleyOf(attack, salvo, models);
    cached(parts, volley, () => new Float64Array(spread.length))[state] = chance;
  });
  return parts;
}

function fire(reckoning: Reckoning, salvo: Salvo, volley: Volley, before: Spread): Spreads {
  const { attack, graph, budget, effects } = reckoning;
  const { extraAttacks, cancelled, armament, aim } = salvo;
  for (const effect of [
    armament.sideRoll,
    ...cancelled.map(({ by }) => by),
    ...extraAttacks,
    ...volley.effects,
    aim?.by,
  ]) {
    if (effect && effect.kind !== 'bypass') effects.add(effect);
  }
  const wards = (kind: ModelKind): Wards => {
    const own = wardsOf(kind, volley.guard, attack.situation.phase, volley.bypasses, attack.rulebook);
    const allocation = [
      kind.traits.best('any', 'toughness') ?? [],
      kind.traits.best('any', 'join') ?? [],
    ].flat();
    for (const effect of [...own.resistance, ...own.regeneration, ...own.bypassedBy, ...allocation]) {
      effects.add(effect);
    }
    return own;
  };
  const landBundle = graph.landing(volley.bundle?.value ?? 1, aim, wards);
  const landSingle = graph.landing(1, aim, wards);
  const afterBundles = [before];
  return cellsByBackfires(reckoning, salvo, volley).map((cells) => {
    const rows = cells.reduce((most, { bundles }) => Math.max(most, bundles + 1), 1);
    while (afterBundles.length < rows) {
      afterBundles.push(landBundle(entryAt(afterBundles, afterBundles.length - 1)));
    }
    return afterSingles(cells, afterBundles, landSingle, budget);
  });
}

function cellsByBackfires(reckoning: Reckoning, salvo: Salvo, volley: Volley): (readonly Cell[])[] {
  const plain = woundChancesOf(reckoning, salvo, volley, 0);
  if (!reckoning.countsBackfires || volley.backfires.length === 0) return [plain.cells];
  // Twice the most bundles that have any chance worth counting, so that those beyond cannot pass for a backfire.
  const stride = 2 * plain.rows - 1;
  const groups: Cell[][] = [];
  for (const { bundles, singles, chance } of woundChancesOf(reckoning, salvo, volley, stride).cells) {
    (groups[Math.floor(bundles / stride)] ??= []).push({ bundles: bundles % stride, singles, chance });
  }
  return groups;
}

function woundChancesOf(
  { budget, tables, infliction }: Reckoning,
  { view, attacks }: Salvo,
  volley: Volley,
  stride: number,
): WoundChances {
  const known = tables ? cached(tables, volley, () => new Map()) : new Map<string, WoundChances>();
  const keyOf = (count: number): string => `${hitFactor(volley, view)} ${stride} ${count}`;
  const one = cached(known, keyOf(1), () =>
    infliction
      ? chancesOfInflictedHit(volley, view, budget, infliction.rollsFaces)
      : chancesOfOneAttack(volley, view, budget, stride),
  );
  return cached(known, keyOf(attacks), () => one.times(attacks, budget));
}

/** Horner's scheme: what is added while so many singles are still to come is then moved on that many times. */
function afterSingles(
  cells: readonly Cell[],
  afterBundles: readonly Spread[],
  landSingle: Landing,
  budget: Budget,
): Spread {
  const bySingles: Cell[][] = [[]];
  for (const cell of cells) {
    while (bySingles.length <= cell.singles) bySingles.push([]);
    entryAt(bySingles, cell.singles).push(cell);
  }
  let after: Spread = new Float64Array(0);
  for (const column of bySingles.reverse()) {
    after = landSingle(after);
    budget.spend(column.length * after.length);
    for (const { bundles, chance } of column) addWeighted(after, entryAt(afterBundles, bundles), chance);
  }
  return after;
}

function addInto(spreads: Spreads, index: number, part: Spread): void {
  const sum = widened(spreads[index] ?? new Float64Array(0), part.length);
  addWeighted(sum, part, 1);
  spreads[index] = sum;
}

function widened(spread: Spread, length: number): Spread {
  if (spread.length >= length) return spread;
  const wider = new Float64Array(length);
  wider.set(spread);
  return wider;
}

function addWeighted(sum: Spread, part: Spread, weight: number): void {
  for (let state = 0; state < part.length; state++) {
    sum[state] = (sum[state] ?? 0) + weight * (part[state] ?? 0);
  }
}
