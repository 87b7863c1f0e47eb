import type { Fight } from '../battle/fight';
import type { Combatant } from '../battle/state';
import type { TacticsContent } from '../content/content';
import { traitTotal } from '../monsters/traits';
import { currentAttack, currentDefense, statChange } from '../statuses/modifiers';

export type AttackOutcome = 'miss' | 'hit' | 'critical';

// One formula serves both kinds: a hero's attack is 0 unless something raises it, and so is a monster's Finesse.
export function attackBonus(content: TacticsContent, attacker: Combatant): number {
  return (
    attacker.finesse +
    statChange(content, attacker, 'finesse') +
    Math.floor(currentAttack(content, attacker) / 2)
  );
}

export function neededToHit(content: TacticsContent, target: Combatant, isMelee: boolean): number {
  return (
    10 +
    Math.floor(currentDefense(content, target) / 2) +
    (isMelee ? traitTotal(content, target, 'Flying') : 0)
  );
}

function outcomeOf(roll: number, bonus: number, needed: number): AttackOutcome {
  if (roll === 20) return 'critical';
  return roll > 1 && roll + bonus >= needed ? 'hit' : 'miss';
}

export function rollToHit(
  fight: Fight,
  attacker: Combatant,
  target: Combatant,
  isMelee: boolean,
): AttackOutcome {
  const bonus = attackBonus(fight.content, attacker);
  const needed = neededToHit(fight.content, target, isMelee);
  const roll = fight.rolls.d20((face) => outcomeOf(face, bonus, needed));
  const outcome = outcomeOf(roll, bonus, needed);
  fight.emit({
    type: 'AttackRolled',
    data: {
      actorId: attacker.id,
      targetId: target.id,
      roll,
      bonus,
      needed,
      hit: outcome !== 'miss',
      critical: outcome === 'critical',
    },
  });
  return outcome;
}
