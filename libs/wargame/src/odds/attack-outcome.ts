import { dueModel, wardsOf } from '../attacks/allocation';
import type { Wards } from '../attacks/allocation';
import { volleyOf } from '../attacks/attack';
import type { Attack, Salvo } from '../attacks/attack';
import type { Volley } from '../attacks/volley';
import { entryAt } from '../entry-at';
import type { Effect } from '../rules/traits';
import type { ModelKind } from '../units/unit-sheet';
import type { Budget } from './budget';
import { CasualtyGraph } from './casualty-graph';
import type { Casualties, Spread } from './casualty-graph';
import { chancesOfOneAttack } from './volley-chances';
import { NEGLIGIBLE } from './wound-chances';
import type { Cell } from './wound-chances';

export interface AttackOutcome {
  /** The chance of exactly so many, at that index. */
  readonly wounds: number[];
  readonly kills: number[];
  /** All that can act on the attack. */
  readonly effects: ReadonlySet<Effect>;
}

interface Reckoning {
  readonly attack: Attack;
  readonly graph: CasualtyGraph;
  readonly budget: Budget;
  readonly effects: Set<Effect>;
}

/** The exact distribution of an attack, carried weapon by weapon over every state that the target can be in. */
export function attackOutcome(attack: Attack, budget: Budget): AttackOutcome {
  const graph = new CasualtyGraph(attack.target, budget);
  const reckoning: Reckoning = { attack, graph, budget, effects: new Set() };
  let spread: Spread = Float64Array.of(1);
  for (const salvo of attack.salvos) {
    const parts = [...splitByVolley(reckoning, salvo, spread)].map(([volley, part]) =>
      volley ? fire(reckoning, salvo, volley, part) : part,
    );
    spread = new Float64Array(graph.states.length);
    for (const part of parts) addTo(spread, part, 1);
  }
  const distributionOf = (measure: (state: Casualties) => number): number[] => {
    const distribution: number[] = [];
    spread.forEach(
      (chance, state) => chance > 0 && addAt(distribution, measure(entryAt(graph.states, state)), chance),
    );
    return distribution;
  };
  return {
    wounds: distributionOf(({ wounds }) => wounds),
    kills: distributionOf(({ kills }) => kills),
    effects: reckoning.effects,
  };
}

export function meanOf(distribution: readonly number[]): number {
  return distribution.reduce((mean, chance, count) => mean + chance * count, 0);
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
    const part = parts.get(volley) ?? new Float64Array(spread.length);
    parts.set(volley, part);
    part[state] = chance;
  });
  return parts;
}

function fire(
  { attack, graph, budget, effects }: Reckoning,
  salvo: Salvo,
  volley: Volley,
  before: Spread,
): Spread {
  for (const effect of [...salvo.extraAttacks, ...volley.effects]) {
    if (effect.kind !== 'bypass') effects.add(effect);
  }
  if (salvo.aim) effects.add(salvo.aim.by);
  const wards = (kind: ModelKind): Wards => {
    const own = wardsOf(kind, attack.situation.phase, volley.bypasses, attack.rulebook);
    const allocation = [
      kind.traits.best('any', 'toughness') ?? [],
      kind.traits.best('any', 'join') ?? [],
    ].flat();
    for (const effect of [...own.resistance, ...own.regeneration, ...own.bypassedBy, ...allocation]) {
      effects.add(effect);
    }
    return own;
  };
  const chances = chancesOfOneAttack(volley, salvo.view, budget).times(salvo.attacks, budget);
  const landBundle = graph.landing(volley.bundle?.value ?? 1, salvo.aim, wards);
  const landSingle = graph.landing(1, salvo.aim, wards);

  const afterBundles = [before];
  while (afterBundles.length < chances.rows) {
    afterBundles.push(landBundle(entryAt(afterBundles, afterBundles.length - 1)));
  }
  const bySingles = Array.from({ length: chances.columns }, (): Cell[] => []);
  for (const cell of chances.cells) entryAt(bySingles, cell.singles).push(cell);
  // Horner's scheme: what is added while so many singles are still to come is then moved on that many times.
  let after: Spread = new Float64Array(0);
  for (const cells of bySingles.reverse()) {
    after = landSingle(after);
    budget.spend(cells.length * after.length);
    for (const { bundles, chance } of cells) addTo(after, entryAt(afterBundles, bundles), chance);
  }
  return after;
}

function addTo(sum: Spread, part: Spread, weight: number): void {
  for (let state = 0; state < part.length; state++) {
    sum[state] = (sum[state] ?? 0) + weight * (part[state] ?? 0);
  }
}

function addAt(sum: number[], index: number, chance: number): void {
  while (sum.length <= index) sum.push(0);
  sum[index] = (sum[index] ?? 0) + chance;
}
