import { diceExpression } from '@skald/engine/rules';
import type { Fight } from '../battle/fight';
import type { Combatant } from '../battle/state';
import type { Cause } from '../damage/cause';
import { heal } from '../damage/healing';
import { applyStatus } from '../statuses/statuses';
import type { Affliction } from '../statuses/statuses';
import { DEFAULT_VENOM } from './trait-definition';
import type { TraitDefinition } from './trait-definition';
import { traitsWith, traitValue } from './traits';

export function regenerate(fight: Fight, monster: Combatant): void {
  for (const trait of traitsWith(fight.content, monster, 'Regeneration')) {
    if (monster.health === monster.maxHealth) return;
    heal(fight, causeOf(monster, trait), monster, diceExpression([], traitValue(trait)));
  }
}

/** Follows a hit that dealt damage. */
export function envenom(fight: Fight, attacker: Combatant, target: Combatant): void {
  for (const trait of traitsWith(fight.content, attacker, 'Venomous')) {
    const venom = venomOf(trait);
    if (venom) applyStatus(fight, causeOf(attacker, trait), target, venom);
  }
}

export function venomOf({ effect, effectValue, chance }: TraitDefinition): Affliction | undefined {
  if (effect !== 'Venomous') return undefined;
  return typeof effectValue === 'string'
    ? { statusId: effectValue, chance }
    : { statusId: DEFAULT_VENOM, chance, ...(effectValue ? { damagePerTurn: effectValue } : {}) };
}

function causeOf({ id, teamId }: Combatant, trait: TraitDefinition): Cause {
  return { source: 'trait', sourceId: trait.id, actorId: id, teamId };
}
