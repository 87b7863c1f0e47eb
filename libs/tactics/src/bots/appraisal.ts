import { meanOfDice } from '@skald/engine/rules';
import type { Action } from '../abilities/definition';
import { landsOn } from '../abilities/effect-definition';
import type { CombatantEffect } from '../abilities/effect-definition';
import { reachedBy } from '../abilities/targeting';
import type { Mark } from '../abilities/targeting';
import type { Board } from '../battle/fight';
import { isBelowHalfHealth, isStanding } from '../battle/roster';
import type { Combatant } from '../battle/state';
import { attackBonus } from '../damage/attack-roll';
import { damageDiceOf, damageTypeOf } from '../damage/weapon';
import { covers } from '../grid/shapes';
import type { Direction } from '../grid/shapes';
import { traitTotal } from '../monsters/traits';
import { currentResistance, statusOn } from '../statuses/modifiers';
import { influenceOf } from '../zones/influence';

// Worth is a rough guess in points of health. It only ranks a bot's choices; no rule depends on it.
const STATUS_WORTH = 3;
const KILL_WORTH = 20;
/** Healing someone in danger beats hurting an enemy by as much. */
const RESCUE_FACTOR = 2;
/** People walk out of zones, so one is reckoned to act about this often on whoever it is laid over. */
const EXPECTED_TICKS = 1.5;

/** How much good an action would do the user's team. */
export function worthOf(
  board: Board,
  user: Combatant,
  action: Action,
  mark: Mark,
  direction: Direction,
): number {
  let worth = 0;
  for (const target of reachedBy(board, user, action, mark, direction)) {
    const change = effectsWorth(board, user, action, 'target', target);
    const isLethal = -change >= target.health;
    const good = (isLethal ? -target.health - KILL_WORTH : change) * chanceToHit(board, user, action, target);
    worth += target.teamId === user.teamId ? good : -good;
  }
  for (const effect of action.effects) {
    if (effect.type === 'create-zone') worth += zoneWorth(board, user, effect.zoneId, mark, direction);
  }
  return worth + effectsWorth(board, user, action, 'self', user);
}

function chanceToHit({ content }: Board, user: Combatant, action: Action, target: Combatant): number {
  if (!action.rollsToHit) return 1;
  const faces = 21 + attackBonus(content, user) - 10 - target.defense / 2;
  return Math.max(1, Math.min(19, faces)) / 20;
}

function effectsWorth(
  board: Board,
  user: Combatant,
  { effects }: Action,
  on: 'target' | 'self',
  target: Combatant,
): number {
  let worth = 0;
  for (const effect of effects) if (landsOn(effect, on)) worth += effectWorth(board, user, effect, target);
  return worth;
}

/** To the one whom it lands on. */
function effectWorth(board: Board, user: Combatant, effect: CombatantEffect, target: Combatant): number {
  const { content } = board;
  switch (effect.type) {
    case 'damage':
      return -harm(
        board,
        target,
        meanOfDice(damageDiceOf(content, user, effect, false)),
        damageTypeOf(content, user, effect),
      );
    case 'heal':
      return relief(target, meanOfDice(content.dice(effect.dice)));
    case 'apply-status':
      return statusOn(target, effect.statusId) ? 0 : statusWorth(board, effect.statusId) * effect.chance;
    case 'remove-status':
      return -target.statuses
        .filter(
          ({ statusId, zoneInstanceIds }) =>
            zoneInstanceIds.length === 0 &&
            (statusId === effect.statusId || content.statuses.get(statusId).category === effect.category),
        )
        .reduce((worth, { statusId }) => worth + statusWorth(board, statusId), 0);
    default:
      return 0;
  }
}

function harm({ content }: Board, target: Combatant, mean: number, damageType: string): number {
  const resisted = (Math.max(0, mean) * (100 - currentResistance(content, target, damageType))) / 100;
  // Armour that stops an average roll still lets a high one through.
  return Math.max(resisted / 10, resisted - traitTotal(content, target, 'Armored'));
}

function relief(target: Combatant, mean: number): number {
  return (
    Math.min(mean, target.maxHealth - target.health) * (isBelowHalfHealth(target) ? RESCUE_FACTOR : 0.25)
  );
}

function statusWorth({ content }: Board, statusId: string): number {
  return content.statuses.get(statusId).category === 'buff' ? STATUS_WORTH : -STATUS_WORTH;
}

function zoneWorth(
  board: Board,
  user: Combatant,
  zoneId: string,
  { center }: Mark,
  direction: Direction,
): number {
  const { state, content } = board;
  const { shape, radius, duration, damageType } = content.zones.get(zoneId);
  const footprint = { shape, radius, center, direction };
  const alike = state.zones.filter((zone) => zone.zoneId === zoneId && zone.teamId === user.teamId);
  let worth = 0;
  for (const other of state.combatants) {
    const { x, y } = other.position;
    if (!covers(footprint, x, y) || !isStanding(other) || alike.some((zone) => covers(zone, x, y))) continue;
    const { damage, healing, statusId } = influenceOf(content, { zoneId, teamId: user.teamId }, other) ?? {};
    let good = statusId === undefined || statusOn(other, statusId) ? 0 : statusWorth(board, statusId) / 2;
    if (damage !== undefined) good -= harm(board, other, meanOfDice(content.dice(damage)), damageType);
    if (healing !== undefined) good += relief(other, meanOfDice(content.dice(healing)));
    worth += other.teamId === user.teamId ? good : -good;
  }
  return worth * Math.min(duration, EXPECTED_TICKS);
}
