import { diceExpression } from '@skald/engine/rules';
import type { Fight } from '../battle/fight';
import type { Combatant } from '../battle/state';
import type { Cause } from '../damage/cause';
import { heal } from '../damage/damage';
import { applyStatus } from '../statuses/statuses';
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
    const { effectValue, chance } = trait;
    const venom =
      typeof effectValue === 'string'
        ? { statusId: effectValue }
        : { statusId: DEFAULT_VENOM, ...(effectValue ? { damagePerTurn: effectValue } : {}) };
    applyStatus(fight, causeOf(attacker, trait), target, { ...venom, chance });
  }
}

function causeOf({ id, teamId }: Combatant, trait: TraitDefinition): Cause {
  return { source: 'trait', sourceId: trait.id, actorId: id, teamId };
}
