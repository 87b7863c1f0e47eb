import { actsOnFace, holds, totalOnFace } from '../rules/conditions';
import type { TargetView } from '../rules/conditions';
import type { Core } from '../rules/core';
import type { Modifier } from '../rules/rule-notes';
import type { Effect, Traits } from '../rules/traits';
import type { Kind, Step } from '../rules/vocabulary';
import type { Armament } from '../units/unit-sheet';
import { diceTest } from './dice-test';
import type { DiceTest } from './dice-test';
import type { Situation } from './situation';

/** How many times over a die can give another attack. */
export const MOST_GENERATIONS = 20;

/** All that the rules of both sides make of one weapon's dice. Play and the exact odds both read this, and only this. */
export interface Volley {
  readonly hit: DiceTest;
  readonly qualityRule: Effect | undefined;
  readonly extraAttacks: readonly Effect[];
  readonly attacksOnHit: readonly Effect[];
  readonly attacksOnDefense: readonly Effect[];
  readonly backfires: readonly Effect[];
  readonly extraHits: readonly Effect[];
  readonly hitMultiplier: Effect | undefined;
  readonly copiesKeepAp: boolean;
  readonly apEffects: readonly Effect[];
  /** The AP of a hit by the face that made it, 0 being a hit that no die made. */
  readonly apByFace: readonly number[];
  readonly apRolls: readonly Effect[];
  /** Absent when each hit is a wound, with no roll against it. */
  readonly defense: DiceTest | undefined;
  readonly defenseRule: Effect | undefined;
  readonly coverIgnoredBy: Effect | undefined;
  readonly bundle: Effect | undefined;
  readonly woundsOnHit: readonly Effect[];
  readonly woundsOnDefense: readonly Effect[];
  readonly bypasses: readonly Effect[];
  /** The rules of the target as a whole. */
  readonly guard: Traits;
  /** The rules that took a penalty off the hit rolls or the AP. */
  readonly easedBy: readonly Effect[];
  /** Every effect above, for telling which rules apply. */
  readonly effects: readonly Effect[];
}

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
  view: TargetView,
  core: Core,
): Volley {
  const { sideRoll } = armament;
  const [defenseRule] = guard
    .all(situation.phase, 'defense', 'set-defense')
    .sort((a, b) => a.value - b.value);
  const target = defenseRule ? { ...view, defense: defenseRule.value } : view;
  const shakenToHit = shakenBy(situation.attackerShaken && !sideRoll, core.shakenToHit);
  const effects = withoutPenalties(applicableEffects(armament, guard, situation, target, core), shakenToHit);
  const at = (step: Step, ...kinds: Kind[]): Effect[] =>
    effects.filter((effect) => effect.step === step && kinds.includes(effect.kind));
  const highest = (list: Effect[]): Effect | undefined => list.sort((a, b) => b.value - a.value)[0];

  const qualityRule = at('hit', 'set-quality').sort((a, b) => a.value - b.value)[0];
  const isFixed = sideRoll !== undefined || situation.fatigued;
  const quality = sideRoll?.needs ?? (situation.fatigued ? 6 : (qualityRule?.value ?? armament.quality));
  const hitCauses = isFixed || at('hit', 'ignore-penalties').length > 0 ? [] : shakenToHit;
  const [coverIgnoredBy] = at('defense', 'ignore-cover');
  const defenseCauses = [
    ...(situation.cover && !coverIgnoredBy ? [COVER] : []),
    ...shakenBy(situation.defenderShaken, core.shakenToDefend),
  ];
  const apEffects = at('ap', 'modifier', 'minimum');
  return {
    hit: diceTest(quality, hitCauses, at('hit', 'modifier', 'reroll')),
    qualityRule,
    extraAttacks: at('hit', 'extra-attacks'),
    attacksOnHit: at('hit', 'bonus-attacks').filter(({ when }) => when.hitRoll),
    attacksOnDefense: at('hit', 'bonus-attacks').filter(({ when }) => when.defenseRoll),
    backfires: at('hit', 'backfire'),
    extraHits: at('extra-hits', 'extra-hits'),
    hitMultiplier: highest(at('extra-hits', 'multiply')),
    copiesKeepAp: core.copiesKeepAp,
    apEffects,
    apByFace: [0, 1, 2, 3, 4, 5, 6].map((face) => apOn(apEffects, face)),
    apRolls: at('ap', 'roll-to-reduce'),
    defense:
      sideRoll?.kind === 'roll-wounds'
        ? undefined
        : diceTest(target.defense, defenseCauses, at('defense', 'modifier', 'reroll')),
    defenseRule,
    coverIgnoredBy,
    bundle: highest(at('wound', 'multiply')),
    woundsOnHit: at('wound', 'extra-wounds').filter(({ when }) => when.hitRoll),
    woundsOnDefense: at('wound', 'extra-wounds').filter(({ when }) => when.defenseRoll),
    bypasses: effects.filter(({ kind }) => kind === 'bypass'),
    guard,
    easedBy: effects.filter(
      ({ kind, step }) => kind === 'ignore-penalties' || (kind === 'waive' && step === 'hit'),
    ),
    effects,
  };
}

function applicableEffects(
  { traits, sideRoll }: Armament,
  guard: Traits,
  situation: Situation,
  target: TargetView,
  core: Core,
): Effect[] {
  const canAct = ({ step, kind, when }: Effect): boolean => {
    if (kind === 'ignore-cover') return situation.cover;
    if (sideRoll) {
      return step !== 'hit' && (sideRoll.kind === 'roll-hits' || (step !== 'ap' && step !== 'defense'));
    }
    if (!situation.fatigued) return true;
    if (step === 'hit' && (kind === 'modifier' || kind === 'set-quality')) return false;
    return core.fatiguedSixesTrigger || !when.hitRoll || kind === 'backfire' || kind === 'reroll';
  };
  return [
    ...traits.in(situation.phase).filter(({ affects }) => affects === 'weapon'),
    // Rolls to ignore wounds are looked up as the wounds land.
    ...guard
      .in(situation.phase)
      .filter(({ affects, kind }) => affects !== 'weapon' && kind !== 'ignore-wounds' && kind !== 'waive'),
  ].filter(
    (effect) => VOLLEY_STEPS.includes(effect.step) && canAct(effect) && holds(effect, situation, target),
  );
}

/** Takes out the penalties that are ignored, and the rules for ignoring them that have none to ignore. */
function withoutPenalties(effects: Effect[], hitCauses: readonly Modifier[]): Effect[] {
  const isPenalty = ({ kind, value }: Effect): boolean => kind === 'modifier' && value < 0;
  const ignores = ({ kind }: Effect): boolean => kind === 'ignore-penalties';
  const anyAt = (step: Step, is: (effect: Effect) => boolean): boolean =>
    effects.some((effect) => effect.step === step && is(effect));
  return effects.filter((effect) => {
    if (isPenalty(effect)) return !anyAt(effect.step, ignores);
    return (
      !ignores(effect) || anyAt(effect.step, isPenalty) || (effect.step === 'hit' && hitCauses.length > 0)
    );
  });
}

function shakenBy(isShaken: boolean, value: number): Modifier[] {
  return isShaken && value !== 0 ? [{ source: 'Shaken', value }] : [];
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
