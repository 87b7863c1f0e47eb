import { nameKey } from './rule-name';
import type { Effect } from './traits';
import type { Choice } from './vocabulary';

/** What conditions can ask about an attack. Whatever is not known meets no condition. */
export interface Circumstances {
  readonly charging: boolean;
  readonly fatigued: boolean;
  readonly moved: boolean;
  readonly arrived: boolean;
  readonly targetMoved: boolean;
  readonly targetInCover: boolean;
  readonly distance: number | undefined;
  readonly choice: Choice | undefined;
  readonly attackRoll: number | undefined;
}

/** The target as it was when the attack was declared. */
export interface TargetView {
  readonly models: number;
  readonly defense: number;
  /** The most wounds that over half of its models began with. */
  readonly toughness: number;
  readonly keywords: readonly string[];
}

const FLAGS = ['charging', 'fatigued', 'moved', 'arrived', 'targetMoved', 'targetInCover'] as const;

/** Whether the conditions hold, those on the face of a die to hit or to defend aside. */
export function holds({ when }: Effect, now: Circumstances, target: TargetView): boolean {
  return (
    FLAGS.every((flag) => when[flag] === undefined || when[flag] === now[flag]) &&
    (when.over === undefined || (now.distance ?? -Infinity) > when.over) &&
    (when.within === undefined || (now.distance ?? Infinity) <= when.within) &&
    (when.choice === undefined || when.choice === now.choice) &&
    (when.attackRoll === undefined || when.attackRoll.includes(now.attackRoll ?? NO_FACE)) &&
    (when.targetToughness === undefined || target.toughness >= when.targetToughness) &&
    (when.targetDefense === undefined || target.defense <= when.targetDefense) &&
    (when.targetKeyword === undefined || target.keywords.includes(nameKey(when.targetKeyword)))
  );
}

/** The face of a hit that no die made. It meets no condition on a face. */
export const NO_FACE = 0;

export function actsOnFace({ when }: Effect, face: number): boolean {
  return (when.hitRoll ?? when.defenseRoll)?.includes(face) ?? true;
}

export function totalOnFace(effects: readonly Effect[], face: number): number {
  let total = 0;
  for (const effect of effects) if (actsOnFace(effect, face)) total += effect.value;
  return total;
}
