import type { DiceExpression } from '@skald/engine/rules';
import type { EventData } from '../battle/events';
import type { Fight } from '../battle/fight';
import type { Combatant } from '../battle/state';
import type { TacticsContent } from '../content/content';
import { sideOf, sideOfTeam } from '../battle/roster';
import { NOBODY } from '../battle/state';
import type { Blow } from '../conditions/conditions';
import { traitTotal, traitValue } from '../monsters/traits';
import { removeStatuses } from '../statuses/endings';
import { currentResistance } from '../statuses/modifiers';
import { bothEnds, forOthers, raise } from '../triggers/raising';
import { damageAmount, productOf } from './arithmetic';
import type { Cause } from './cause';
import type { Factor } from './events';

const DEFENDING: Factor = { source: 'defending', multiplier: 0.5 };

export type Damage = EventData<'DamageDealt'>;

/** The one path that all damage takes is `rollDamage` and then `inflict`. This is both. */
export function dealDamage(
  fight: Fight,
  cause: Cause,
  target: Combatant,
  expression: DiceExpression,
  damageType: string,
): void {
  if (fight.hasRoom()) {
    inflict(fight, cause, target, rollDamage(fight, cause, target, expression, damageType));
  }
}

export function rollDamage(
  fight: Fight,
  cause: Cause,
  target: Combatant,
  expression: DiceExpression,
  damageType: string,
): Damage {
  const { content } = fight;
  const dice = fight.rolls.total(expression);
  const base = Math.max(0, dice.total);
  const factors = factorsOf(content, cause, target, damageType);
  const resistance = currentResistance(content, target, damageType);
  const reduction = traitTotal(content, target, 'Armored');
  const unshielded = damageAmount(base, factors, resistance, reduction);
  const absorbed = Math.min(unshielded, target.shield ?? 0);
  const amount = unshielded - absorbed;

  const data: Damage = {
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
  if (cause.zoneInstanceId !== undefined) data.zoneInstanceId = cause.zoneInstanceId;
  if (factors.length > 0) data.factors = factors;
  if (absorbed > 0) data.absorbed = absorbed;
  if (amount > target.health) data.overkill = amount - target.health;
  return data;
}

export function inflict(fight: Fight, cause: Cause, target: Combatant, damage: Damage, strike?: Blow): void {
  fight.emit({ type: 'DamageDealt', data: damage });
  if (damage.amount === 0) return;
  const blow: Blow = {
    isMelee: strike?.isMelee ?? false,
    isCritical: strike?.isCritical ?? false,
    damageType: damage.damageType,
    abilityId: strike?.abilityId,
  };
  const doer = cause.dealer === target ? undefined : cause.dealer;
  raise(fight, bothEnds(['deals-damage', 'is-damaged'], doer, target, blow));
  if (target.health > 0) {
    removeStatuses(fight, target, 'damaged', ({ endsOnDamage }) => endsOnDamage && fight.hasRoomToChain());
    return;
  }
  // While it still bears its statuses, and their triggers.
  raise(fight, [
    ...bothEnds(['defeats', 'is-defeated'], doer, target, blow),
    ...forOthers(fight, 'ally-defeated', target, blow),
  ]);
  defeat(fight, cause, target);
}

export function factorsOf(
  content: TacticsContent,
  { dealer, factors: combos }: Pick<Cause, 'dealer' | 'factors'>,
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
  const isEarned = teamId !== NOBODY && sideOfTeam(fight.state, teamId) !== sideOf(combatant);
  const creditedTeamId = isEarned ? teamId : null;
  fight.departures.push({ combatant, creditedTeamId: combatant.hasYielded ? null : creditedTeamId });
  fight.emit({ type: 'CombatantDefeated', data: { combatantId: combatant.id, actorId, creditedTeamId } });
}
