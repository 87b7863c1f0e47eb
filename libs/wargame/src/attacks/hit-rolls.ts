import type { Dice } from '@skald/engine/rules';
import { entryAt } from '../entry-at';
import { actsOnFace, NO_FACE } from '../rules/conditions';
import type { TargetView } from '../rules/conditions';
import { noteOf, notesOf } from '../rules/rule-notes';
import type { RuleNote } from '../rules/rule-notes';
import type { Effect } from '../rules/traits';
import { neededFor, rollTest } from './dice-test';
import type { TestedDice } from './dice-test';
import { hitFactor, MOST_GENERATIONS } from './volley';
import type { Volley } from './volley';

export interface Hits {
  /** The face of each hit that a die made. */
  readonly faces: readonly number[];
  /** With the hits that rules added, which have no face. */
  readonly total: number;
  /** How many hits have the AP of each of `faces`. */
  readonly copies: number;
}

/** Step 2: a die for each attack, and for each attack that those dice add. */
export function rollToHit(dice: Dice, volley: Volley, attacks: number, notes: RuleNote[]): TestedDice {
  const needed = neededFor(volley.hit);
  notes.push(...notesOf(volley.qualityRule, ...volley.easedBy.filter(({ step }) => step === 'hit')));
  const all = rollTest(dice, volley.hit, attacks, needed, notes);
  if (volley.extraAttacks.length === 0) return all;

  const earned = new Map<Effect, number>();
  let latest = all.rolls;
  for (let generation = 0; generation < MOST_GENERATIONS && latest.length > 0; generation++) {
    const causes = latest.flatMap((face) => volley.extraAttacks.find((rule) => actsOnFace(rule, face)) ?? []);
    for (const cause of causes) earned.set(cause, (earned.get(cause) ?? 0) + 1);
    const more = rollTest(dice, volley.hit, causes.length, needed, notes);
    for (const face of more.rolls) all.rolls.push(face);
    for (const face of more.rerolled) all.rerolled.push(face);
    latest = more.rolls;
  }
  for (const [effect, count] of earned) notes.push(noteOf(effect, count));
  return all;
}

/** Step 3: extra hits, then the multiplier. */
export function addHits(volley: Volley, view: TargetView, faces: readonly number[], notes: RuleNote[]): Hits {
  const added = countTriggered(volley.extraHits, faces, notes);
  const factor = hitFactor(volley, view);
  if (volley.hitMultiplier && factor > 1 && faces.length > 0) {
    notes.push(noteOf(volley.hitMultiplier, factor));
  }
  return { faces, total: (faces.length + added) * factor, copies: volley.copiesKeepAp ? factor : 1 };
}

export function automaticFaces(hits: number): number[] {
  return Array<number>(hits).fill(NO_FACE);
}

/** How many hits there are with each face, at that face's index. */
export function hitsByFace({ faces, total, copies }: Hits): number[] {
  const counts = [total - faces.length * copies, 0, 0, 0, 0, 0, 0];
  for (const face of faces) counts[face] = entryAt(counts, face) + copies;
  return counts;
}

/** What the effects give for these dice in all. Notes each one that gave anything. */
export function countTriggered(
  effects: readonly Effect[],
  faces: readonly number[],
  notes: RuleNote[],
): number {
  let total = 0;
  for (const effect of effects) {
    const given = effect.value * faces.filter((face) => actsOnFace(effect, face)).length;
    if (given > 0) notes.push(noteOf(effect, given));
    total += given;
  }
  return total;
}
