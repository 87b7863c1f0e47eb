import { extended } from '@skald/engine/rules';
import type { DiceExpression, DiceRoll } from '@skald/engine/rules';
import type { EventData } from '../battle/events';
import type { Fight } from '../battle/fight';
import type { Combatant } from '../battle/state';
import { freeCellNear } from '../movement/free-cells';
import { scale } from './arithmetic';
import { attribution } from './cause';
import type { Cause } from './cause';

type Healing = EventData<'Healed'>;

export function heal(
  fight: Fight,
  cause: Cause,
  target: Combatant,
  expression: DiceExpression,
  isHalved = false,
): void {
  if (!fight.hasRoom()) return;
  fight.emit({ type: 'Healed', data: healingOf(cause, target, fight.rolls.total(expression), isHalved) });
}

export function healingOf(
  cause: Cause,
  target: Pick<Combatant, 'id' | 'health' | 'maxHealth'>,
  dice: DiceRoll,
  isHalved = false,
): Healing {
  const amount = Math.min(amountOf(dice, isHalved), Math.max(0, target.maxHealth - target.health));
  const healing: Healing = extended(attribution(cause, target), {
    dice,
    amount,
    health: target.health + amount,
  });
  if (isHalved) healing.halved = true;
  if (cause.zoneInstanceId !== undefined) healing.zoneInstanceId = cause.zoneInstanceId;
  return healing;
}

export function drain(fight: Fight, cause: Cause, drainer: Combatant, total: number): void {
  if (total === 0 || !fight.hasRoom()) return;
  const healing = healingOf(cause, drainer, { notation: String(total), rolls: [], total });
  fight.emit({ type: 'Healed', data: extended(healing, { drained: true }) });
}

export function shield(
  fight: Fight,
  cause: Cause,
  target: Combatant,
  expression: DiceExpression,
  isHalved: boolean,
): void {
  if (!fight.hasRoom()) return;
  const dice = fight.rolls.total(expression);
  fight.emit({
    type: 'ShieldGained',
    data: extended(attribution(cause, target), {
      dice,
      ...(isHalved && { halved: true as const }),
      shield: Math.max(amountOf(dice, isHalved), target.shield ?? 0),
    }),
  });
}

/** False when there is no room for it, on the board or in the command. */
export function revive(fight: Fight, cause: Cause, fallen: Combatant, healthPercent: number): boolean {
  const position = freeCellNear(fight.state, fallen.position);
  if (!position || !fight.hasRoomToChain()) return false;
  const health = Math.max(1, scale(fallen.maxHealth, healthPercent / 100));
  const unsettled = fight.departures.find((one) => one.combatant === fallen && one.creditedTeamId !== null);
  if (unsettled) unsettled.creditedTeamId = null;
  fight.emit({
    type: 'CombatantRevived',
    data: {
      ...attribution(cause, fallen),
      health,
      position,
      ...(unsettled && { yieldsLater: true as const }),
    },
  });
  return true;
}

function amountOf({ total }: DiceRoll, isHalved: boolean): number {
  return scale(Math.max(0, total), isHalved ? 0.5 : 1);
}
