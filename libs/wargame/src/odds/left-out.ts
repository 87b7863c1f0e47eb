import type { Traits } from '../rules/traits';
import type { Phase } from '../rules/vocabulary';

/** A warning for each rule that asks about a distance, for a question that gives none. */
export function rulesOfDistance(
  holders: readonly { readonly traits: Traits }[],
  phases: readonly Phase[],
): string[] {
  const effects = holders
    .flatMap(({ traits }) => phases.flatMap((phase) => traits.in(phase)))
    .filter(({ when }) => when.over !== undefined || when.within !== undefined);
  return [...new Set(effects.map(({ rule }) => rule))].map(
    (rule) => `${rule} is left out, since no distance is given`,
  );
}
