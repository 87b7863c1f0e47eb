import type { Occasion } from '../conditions/conditions';
import type { Judge } from '../conditions/judge';
import type { Feature, TacticsContent } from '../content/content';
import { TACTICS_LIMITS } from '../limits';
import type { Modifier } from './definition';
import { featuresOf } from './features';

export interface Modification<Value> {
  readonly source: Feature['source'];
  readonly sourceId: string;
  readonly value: Value;
}

/** What `read` finds in those of the bearer's modifiers that hold. A chance is rolled only for one that it finds something in. */
export function modificationsOf<Value>(
  content: TacticsContent,
  judge: Judge,
  occasion: Occasion,
  read: (modifier: Modifier) => Value | undefined,
): Modification<Value>[] {
  const found: Modification<Value>[] = [];
  for (const feature of featuresOf(content, occasion.bearer)) {
    for (const modifier of feature.modifiers ?? []) {
      const value = read(modifier);
      if (value !== undefined && judge.allows(modifier.if, occasion, feature)) {
        found.push({ source: feature.source, sourceId: feature.sourceId, value });
        if (found.length === TACTICS_LIMITS.modifiersAtOnce) return found;
      }
    }
  }
  return found;
}
