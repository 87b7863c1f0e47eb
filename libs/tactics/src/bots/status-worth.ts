import { meanOfDice } from '@skald/engine/rules';
import type { Combatant } from '../battle/state';
import { isImmune } from '../passives/features';
import type { Outlook } from './outlook';

/** Few fights, and few bearers, last longer. */
const MOST_TURNS = 3;
/** About what someone in the thick of a fight suffers in a round. */
const DAMAGE_TAKEN = 8;
/** For a status's triggers and passives, in each turn. */
const FEATURE_WORTH = 2.5;

/** What a status is worth to its bearer over so many turns. Below zero it is a harm. */
export function statusWorth(outlook: Outlook, bearer: Combatant, statusId: string, duration: number): number {
  const { content } = outlook;
  if (isImmune(content, bearer, statusId)) return 0;
  const status = content.statuses.get(statusId);
  const { stats, damagePerTurn, healingPerTurn } = status;
  const { threat } = outlook.prowessOf(bearer);
  const turns = Math.min(duration, status.endsOnDamage || status.endsOnSave ? 1.5 : MOST_TURNS);
  const resisted = Object.values(status.resistances).reduce((sum, percent) => sum + percent, 0) / 100;

  // A point to hit is about a twelfth more damage, and a point of damage lands two times in three.
  let eachTurn =
    ((stats.attack / 2 + stats.finesse) * threat) / 12 +
    (stats.attack / 2 + stats.might) * 0.65 +
    (status.damageDealtMultiplier - 1) * threat +
    (stats.defense / 24 + resisted / 6) * DAMAGE_TAKEN -
    (status.damageTakenMultiplier - 1) * DAMAGE_TAKEN * (status.damageTakenTypes.length > 0 ? 0.4 : 1);
  if (status.preventsActions) eachTurn -= threat * 1.3;
  if (damagePerTurn !== undefined) {
    eachTurn -= outlook.harm(bearer, meanOfDice(content.dice(damagePerTurn)), status.damageType);
  }
  if (status.untargetable && bearer.health * 3 < bearer.maxHealth) eachTurn += DAMAGE_TAKEN / 4;
  if (content.features.status.has(statusId)) {
    eachTurn += status.category === 'buff' ? FEATURE_WORTH : -FEATURE_WORTH;
  }

  const slowing = status.preventsMovement ? 1 : Math.max(0, 1 - status.speedMultiplier - stats.speed / 5);
  const healing =
    healingPerTurn === undefined
      ? 0
      : outlook.relief(bearer, meanOfDice(content.dice(healingPerTurn)) * turns);
  return eachTurn * turns + healing * 0.7 - hindrance(outlook, bearer, slowing);
}

/** What it costs someone to lose this share of its movement. */
export function hindrance(outlook: Outlook, mover: Combatant, share: number): number {
  if (share === 0) return 0;
  return Math.min(1, share) * outlook.prowessOf(mover).threat * (outlook.isOutOfReach(mover) ? 0.9 : 0.15);
}
