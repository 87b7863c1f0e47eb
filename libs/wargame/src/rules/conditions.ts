import { nameKey } from './rule-name';
import type { Effect } from './traits';
import type { Choice } from './vocabulary';

/** What conditions can ask about an attack. Whatever is not known meets no condition. */
export interface Circumstances {
  readonly charging: boolean;
  readonly distance?: number | undefined;
  readonly choice?: Choice | undefined;
  readonly targetKeywords?: readonly string[];
  readonly targetToughness?: number;
}

/** Whether the conditions hold, those on the face of a die aside. */
export function holds({ when }: Effect, now: Circumstances): boolean {
  return (
    (when.charging === undefined || when.charging === now.charging) &&
    (when.over === undefined || (now.distance ?? -Infinity) > when.over) &&
    (when.within === undefined || (now.distance ?? Infinity) <= when.within) &&
    (when.choice === undefined || when.choice === now.choice) &&
    (when.targetToughness === undefined || (now.targetToughness ?? 0) >= when.targetToughness) &&
    (when.targetKeyword === undefined || (now.targetKeywords ?? []).includes(nameKey(when.targetKeyword)))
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
