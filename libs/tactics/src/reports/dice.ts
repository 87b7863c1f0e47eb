import { sidesRolled } from '@skald/engine/rules';
import type { DiceRoll, DieListener } from '@skald/engine/rules';
import type { TacticsEvent } from '../battle/events';

/** Every die that an event records. Draws of monsters, traits, names and amounts of loot record none. */
export function diceIn(
  { type, data }: TacticsEvent,
  listener: DieListener,
  sidesOf: (roll: DiceRoll) => number[] = sidesRolled,
): void {
  switch (type) {
    case 'AttackRolled':
      for (const roll of data.rolls ?? [data.roll]) listener(20, roll, data.actorId);
      return;
    case 'RechargeRolled':
      listener(6, data.roll, data.actorId);
      return;
    case 'DamageDealt':
    case 'Healed':
    case 'ShieldGained':
      sidesOf(data.dice).forEach((sides, i) => listener(sides, data.dice.rolls[i] ?? 0, data.actorId));
      return;
    case 'SaveRolled':
    case 'SavingThrowRolled':
      listener(20, data.roll, data.targetId);
      return;
    case 'ChanceRolled':
    case 'StatusApplied':
    case 'StatusResisted':
      if (data.chance) listener(data.chance.sides, data.chance.roll, data.actorId);
      return;
    case 'CombatantSpawned':
      if (data.initiativeRoll !== undefined) listener(20, data.initiativeRoll, data.combatant.id);
      return;
    case 'LootDropped':
    case 'NothingDropped':
      for (const { sides, roll } of data.rolls) listener(sides, roll);
      return;
    default:
      return;
  }
}
