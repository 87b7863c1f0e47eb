import { actsOnFace, holds, totalOnFace } from '../rules/conditions';
import type { Circumstances } from '../rules/conditions';
import type { Modifier } from '../rules/rule-notes';
import type { Effect, Traits } from '../rules/traits';
import type { Choice, Kind, Step } from '../rules/vocabulary';
import type { Armament } from '../units/unit-sheet';
import { diceTest } from './dice-test';
import type { DiceTest } from './dice-test';

/** How many times over a die can give another attack. */
export const MOST_GENERATIONS = 20;

export interface Situation {
  readonly phase: 'shooting' | 'melee' | 'spell';
  readonly distance: number | undefined;
  readonly charging: boolean;
  readonly cover: boolean;
  readonly attackerShaken: boolean;
  readonly defenderShaken: boolean;
  readonly choice: Choice | undefined;
}

/** The target as it was when the attack was declared. */
export interface TargetView {
  readonly models: number;
  readonly defense: number;
  /** The most wounds that over half of its models began with. */
  readonly toughness: number;
  readonly keywords: readonly string[];
}

/** All that the rules of both sides make of one weapon's dice. Play and the exact odds both read this, and only this. */
export interface Volley {
  readonly hit: DiceTest;
  readonly qualityRule: Effect | undefined;
  readonly extraAttacks: readonly Effect[];
  readonly extraHits: readonly Effect[];
  readonly hitMultiplier: Effect | undefined;
  readonly apEffects: readonly Effect[];
  /** The AP of a hit by the face that made it, 0 being a hit that no die made. */
  readonly apByFace: readonly number[];
  readonly apRolls: readonly Effect[];
  readonly defense: DiceTest;
  readonly coverIgnoredBy: Effect | undefined;
  readonly bundle: Effect | undefined;
  readonly woundsOnHit: readonly Effect[];
  readonly woundsOnDefense: readonly Effect[];
  readonly bypasses: readonly Effect[];
  /** Every effect above, for telling which rules apply. */
  readonly effects: readonly Effect[];
}

const SHAKEN: Modifier = { source: 'Shaken', value: -1 };
const COVER: Modifier = { source: 'cover', value: 1 };
const VOLLEY_STEPS: readonly Step[] = [
  'hit',
  'extra-hits',
  'ap',
  'defense',
  'wound',
  'resistance',
  'regeneration',
];

export function buildVolley(
  armament: Armament,
  guard: Traits,
  situation: Situation,
  target: TargetView,
): Volley {
  const now: Circumstances = {
    ...situation,
    targetKeywords: target.keywords,
    targetToughness: target.toughness,
  };
  const applicable = [
    ...armament.traits.in(situation.phase).filter(({ affects }) => affects === 'weapon'),
    // Rolls to ignore wounds are each model's own, and are looked up as the wounds land.
    ...guard
      .in(situation.phase)
      .filter(({ affects, kind }) => affects !== 'weapon' && kind !== 'ignore-wounds'),
  ].filter((effect) => VOLLEY_STEPS.includes(effect.step) && holds(effect, now));
  const effects = applicable.filter(({ kind }) => kind !== 'ignore-cover' || situation.cover);
  const at = (step: Step, ...kinds: Kind[]): Effect[] =>
    effects.filter((effect) => effect.step === step && kinds.includes(effect.kind));
  const highest = (list: Effect[]): Effect | undefined => list.sort((a, b) => b.value - a.value)[0];

  const qualityRule = at('hit', 'set-quality').sort((a, b) => a.value - b.value)[0];
  const [coverIgnoredBy] = at('defense', 'ignore-cover');
  const defenseCauses = [
    ...(situation.cover && !coverIgnoredBy ? [COVER] : []),
    ...(situation.defenderShaken ? [SHAKEN] : []),
  ];
  const apEffects = at('ap', 'modifier', 'minimum');
  return {
    hit: diceTest(
      qualityRule?.value ?? armament.quality,
      situation.attackerShaken ? [SHAKEN] : [],
      at('hit', 'modifier', 'reroll'),
    ),
    qualityRule,
    extraAttacks: at('hit', 'extra-attacks'),
    extraHits: at('extra-hits', 'extra-hits'),
    hitMultiplier: highest(at('extra-hits', 'multiply')),
    apEffects,
    apByFace: [0, 1, 2, 3, 4, 5, 6].map((face) => apOn(apEffects, face)),
    apRolls: at('ap', 'roll-to-reduce'),
    defense: diceTest(target.defense, defenseCauses, at('defense', 'modifier', 'reroll')),
    coverIgnoredBy,
    bundle: highest(at('wound', 'multiply')),
    woundsOnHit: at('wound', 'extra-wounds').filter(({ when }) => when.hitRoll),
    woundsOnDefense: at('wound', 'extra-wounds').filter(({ when }) => when.defenseRoll),
    bypasses: effects.filter(({ kind }) => kind === 'bypass'),
    effects,
  };
}

/** How many hits each hit becomes. */
export function hitFactor({ hitMultiplier }: Volley, target: TargetView): number {
  return Math.min(hitMultiplier?.value ?? 1, target.models);
}

/** The attacker's bonuses, then its minimum, then the target's modifiers. */
function apOn(effects: readonly Effect[], face: number): number {
  const modifiers = effects.filter(({ kind }) => kind === 'modifier');
  const minimums = effects.filter((effect) => effect.kind === 'minimum' && actsOnFace(effect, face));
  const bonus = totalOnFace(
    modifiers.filter(({ affects }) => affects === 'weapon'),
    face,
  );
  const guard = totalOnFace(
    modifiers.filter(({ affects }) => affects !== 'weapon'),
    face,
  );
  return Math.max(0, Math.max(0, bonus, ...minimums.map(({ value }) => value)) + guard);
}
