import type { DiceExpression } from '@skald/engine/rules';
import type { EventData } from '../battle/events';
import type { Fight } from '../battle/fight';
import type { Combatant } from '../battle/state';
import type { TacticsContent } from '../content/content';
import { traitTotal, traitValue } from '../monsters/traits';
import { currentResistance } from '../statuses/modifiers';
import { damageAmount, productOf } from './arithmetic';
import type { Cause } from './cause';
import { attribution } from './cause';
import type { Factor } from './events';

const DEFENDING: Factor = { source: 'defending', multiplier: 0.5 };

/** The one path that all damage takes. Returns the amount dealt. */
export function dealDamage(
  fight: Fight,
  cause: Cause,
  target: Combatant,
  expression: DiceExpression,
  damageType: string,
): number {
  if (!fight.hasRoom()) return 0;
  const { content } = fight;
  const dice = fight.rolls.total(expression);
  const base = Math.max(0, dice.total);
  const factors = factorsOf(content, cause, target, damageType);
  const resistance = currentResistance(content, target, damageType);
  const reduction = traitTotal(content, target, 'Armored');
  const amount = damageAmount(base, factors, resistance, reduction);

  const data: EventData<'DamageDealt'> = {
    actorId: cause.actorId,
    targetId: target.id,
    source: cause.source,
    damageType,
    dice,
    base,
    multiplier: productOf(factors),
    resistance,
    reduction,
    amount,
    health: Math.max(0, target.health - amount),
  };
  // Set one by one, since spreading them in is several times slower and every hit comes this way.
  if (cause.sourceId !== undefined) data.sourceId = cause.sourceId;
  if (factors.length > 0) data.factors = factors;
  if (amount > target.health) data.overkill = amount - target.health;
  fight.emit({ type: 'DamageDealt', data });

  if (target.health === 0) defeat(fight, cause, target);
  return amount;
}

function factorsOf(
  content: TacticsContent,
  { dealer, factors: combos }: Cause,
  target: Combatant,
  damageType: string,
): Factor[] {
  const factors = combos ? [...combos] : [];
  if (dealer) {
    for (const traitId of dealer.traitIds) {
      const trait = content.traits.get(traitId);
      if (trait.effect === 'Berserker' && dealer.health * 100 <= dealer.maxHealth * trait.triggerThreshold) {
        factors.push({ source: 'trait', sourceId: traitId, multiplier: (100 + traitValue(trait)) / 100 });
      }
    }
    for (const { statusId } of dealer.statuses) {
      const multiplier = content.statuses.get(statusId).damageDealtMultiplier;
      if (multiplier !== 1) factors.push({ source: 'status', sourceId: statusId, multiplier });
    }
  }
  for (const { statusId } of target.statuses) {
    const { damageTakenMultiplier: multiplier, damageTakenTypes: types } = content.statuses.get(statusId);
    if (multiplier !== 1 && (types.length === 0 || types.includes(damageType))) {
      factors.push({ source: 'status', sourceId: statusId, multiplier });
    }
  }
  if (target.defending) factors.push(DEFENDING);
  return factors;
}

function defeat(fight: Fight, { actorId, teamId }: Cause, combatant: Combatant): void {
  const creditedTeamId = teamId === combatant.teamId ? null : teamId;
  fight.emit({ type: 'CombatantDefeated', data: { combatantId: combatant.id, actorId, creditedTeamId } });
  fight.departures.push({ combatant, creditedTeamId });
}

export function heal(fight: Fight, cause: Cause, target: Combatant, expression: DiceExpression): void {
  if (!fight.hasRoom()) return;
  const dice = fight.rolls.total(expression);
  const amount = Math.max(0, Math.min(dice.total, target.maxHealth - target.health));
  fight.emit({
    type: 'Healed',
    data: { ...attribution(cause, target), dice, amount, health: target.health + amount },
  });
}
