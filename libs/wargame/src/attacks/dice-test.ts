import type { Dice } from '@skald/engine/rules';
import { clamp } from '../numbers';
import { modifierOf, noteOf } from '../rules/rule-notes';
import type { Modifier, RuleNote } from '../rules/rule-notes';
import { totalOf } from '../rules/traits';
import type { Effect } from '../rules/traits';

export const FACES = [1, 2, 3, 4, 5, 6] as const;

/** A roll to hit, to defend or for morale: it passes when die + modifiers reaches `value`. */
export interface DiceTest {
  readonly value: number;
  readonly modifiers: Modifier[];
  readonly rerolls: readonly Effect[];
}

export interface TestedDice {
  readonly needed: number;
  readonly rolls: number[];
  readonly rerolled: number[];
}

export function diceTest(value: number, causes: Modifier[], effects: readonly Effect[]): DiceTest {
  return {
    value,
    modifiers: [...effects.filter(({ kind }) => kind === 'modifier').map(modifierOf), ...causes],
    rerolls: effects.filter(({ kind }) => kind === 'reroll'),
  };
}

/** The least face that passes. A natural 6 always does, and a natural 1 never. */
export function neededFor(test: DiceTest, penalty = 0): number {
  return clamp(test.value + penalty - totalOf(test.modifiers), 2, 6);
}

/** Rolls all the dice, then the rerolls, of which each die has one at most. Adds the rules that acted to `notes`. */
export function rollTest(
  dice: Dice,
  test: DiceTest,
  count: number,
  needed: number,
  notes: RuleNote[],
): TestedDice {
  const rolls = rollDice(dice, count);
  const rerolled: number[] = [];
  if (test.rerolls.length === 0) return { needed, rolls, rerolled };
  rolls.forEach((face, index) => {
    const effect = rerollOf(test, face, needed);
    if (!effect) return;
    rerolled.push(face);
    rolls[index] = dice.roll(6);
    noteOnce(notes, effect);
  });
  return { needed, rolls, rerolled };
}

/** The chance that a die of `rollTest` ends on each face, at that face's index. */
export function faceChances(test: DiceTest, needed: number): number[] {
  const kept = FACES.map((face): number => (rerollOf(test, face, needed) ? 0 : 1));
  const rerolledFaces = kept.reduce((faces, isKept) => faces - isKept, 6);
  return [0, ...kept.map((isKept) => (isKept + rerolledFaces / 6) / 6)];
}

export function rollDice(dice: Dice, count: number): number[] {
  const rolls: number[] = [];
  for (let rolled = 0; rolled < count; rolled++) rolls.push(dice.roll(6));
  return rolls;
}

export function countAtLeast(rolls: readonly number[], needed: number): number {
  let count = 0;
  for (const face of rolls) if (face >= needed) count += 1;
  return count;
}

export function noteOnce(notes: RuleNote[], effect: Effect): void {
  const isNoted = notes.some(
    ({ rule, step, kind }) => rule === effect.rule && step === effect.step && kind === effect.kind,
  );
  if (!isNoted) notes.push(noteOf(effect));
}

function rerollOf({ rerolls }: DiceTest, face: number, needed: number): Effect | undefined {
  return rerolls.find(({ when }) => (when.hitRoll ?? when.defenseRoll)?.includes(face) ?? face < needed);
}
