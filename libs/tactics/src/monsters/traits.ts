import type { Combatant } from '../battle/state';
import type { TacticsContent } from '../content/content';
import type { TraitDefinition, TraitEffect } from './trait-definition';

const NONE: readonly TraitDefinition[] = [];

export function traitsWith(
  content: TacticsContent,
  { traitIds }: Combatant,
  effect: TraitEffect,
): readonly TraitDefinition[] {
  if (traitIds.length === 0) return NONE;
  return traitIds.map((id) => content.traits.get(id)).filter((trait) => trait.effect === effect);
}

export function traitValue({ effectValue }: TraitDefinition): number {
  return typeof effectValue === 'number' ? effectValue : 0;
}

/** The sum of the values of a combatant's traits with this effect. */
export function traitTotal(content: TacticsContent, { traitIds }: Combatant, effect: TraitEffect): number {
  let total = 0;
  for (const id of traitIds) {
    const trait = content.traits.get(id);
    if (trait.effect === effect) total += traitValue(trait);
  }
  return total;
}
