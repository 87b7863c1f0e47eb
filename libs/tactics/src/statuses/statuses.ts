import { diceExpression } from '@skald/engine/rules';
import type { DiceExpression } from '@skald/engine/rules';
import type { EventData } from '../battle/events';
import type { Fight } from '../battle/fight';
import { billionthsOf, succeeded } from '../battle/rolls';
import type { ChanceRoll } from '../battle/rolls';
import { isStanding } from '../battle/roster';
import type { ActiveStatus, Combatant } from '../battle/state';
import { attribution } from '../damage/cause';
import type { Cause } from '../damage/cause';
import { dealDamage, heal } from '../damage/damage';
import { TACTICS_LIMITS } from '../limits';
import type { StatusDefinition } from './definition';
import { statusOn } from './modifiers';

export interface Affliction {
  readonly statusId: string;
  readonly duration?: number | undefined;
  readonly chance?: number;
  readonly damagePerTurn?: number;
}

/** A status as it is about to be, apart from who is behind it. */
type Landing = Omit<ActiveStatus, 'actorId' | 'teamId'> & { readonly chance?: ChanceRoll };

export function applyStatus(fight: Fight, cause: Cause, bearer: Combatant, affliction: Affliction): void {
  const { statusId, chance = 1, damagePerTurn } = affliction;
  if (chance === 0 || !fight.hasRoom() || resistsOneMore(fight, cause, bearer, statusId)) return;
  const definition = fight.content.statuses.get(statusId);
  const borne = statusOn(bearer, statusId);
  const isRunning = borne !== undefined && borne.remainingDuration > 0;
  const resist = (rolled: { chance?: ChanceRoll }): void =>
    fight.emit({ type: 'StatusResisted', data: { ...attribution(cause, bearer), statusId, ...rolled } });

  if (isRunning && definition.stacking === 'block') {
    resist({});
    return;
  }
  const rolled = chance < 1 ? { chance: fight.rolls.chance(billionthsOf(chance)) } : {};
  if (rolled.chance && !succeeded(rolled.chance)) {
    resist(rolled);
    return;
  }

  const duration = affliction.duration ?? definition.duration;
  const outlasts = borne !== undefined && borne.remainingDuration > duration;
  // The new source sets the strength of a poison, as it takes the credit for it.
  const { damagePerTurn: formerStrength, ...carried } = borne ?? unborne(statusId);
  land(fight, cause, bearer, {
    ...carried,
    stacks:
      isRunning && definition.stacking === 'stack' ? Math.min(definition.maxStacks, borne.stacks + 1) : 1,
    ...(!outlasts && { remainingDuration: duration, fresh: fight.state.activeId === bearer.id }),
    ...(damagePerTurn !== undefined && { damagePerTurn }),
    ...rolled,
  });
}

/** Lands a status on the active combatant until this turn ends, unless it has it for longer already. False if it resists. */
export function applyUntilTurnEnds(fight: Fight, cause: Cause, bearer: Combatant, statusId: string): boolean {
  if (resistsOneMore(fight, cause, bearer, statusId)) return false;
  const status = statusOn(bearer, statusId) ?? unborne(statusId);
  land(
    fight,
    cause,
    bearer,
    status.remainingDuration > 0 ? status : { ...status, remainingDuration: 1, fresh: false },
  );
  return true;
}

/** Resists a status if the bearer has the most that it can of others with time left. */
function resistsOneMore(fight: Fight, cause: Cause, bearer: Combatant, statusId: string): boolean {
  const limit = TACTICS_LIMITS.statuses;
  if (!fight.content.switches.capsStatuses) return false;
  const others = bearer.statuses.filter(
    (status) => status.remainingDuration > 0 && status.statusId !== statusId,
  );
  if (others.length < limit) return false;
  fight.emit({ type: 'StatusResisted', data: { ...attribution(cause, bearer), statusId, limit } });
  return true;
}

/** Lands a status for as long as a zone holds it, however many others the bearer has. */
export function holdStatus(
  fight: Fight,
  cause: Cause,
  bearer: Combatant,
  statusId: string,
  zoneInstanceId: string,
): void {
  if (!fight.hasRoom()) return;
  const status = statusOn(bearer, statusId) ?? unborne(statusId);
  land(fight, cause, bearer, { ...status, zoneInstanceIds: [...status.zoneInstanceIds, zoneInstanceId] });
}

function unborne(statusId: string): Landing {
  return { statusId, stacks: 1, remainingDuration: 0, fresh: false, zoneInstanceIds: [] };
}

function land(fight: Fight, cause: Cause, bearer: Combatant, status: Landing): void {
  fight.emit({
    type: 'StatusApplied',
    data: { ...status, ...attribution(cause, bearer), teamId: cause.teamId },
  });
}

/** Ends the statuses that match. One that a zone holds stays. */
export function removeStatuses(
  fight: Fight,
  bearer: Combatant,
  reason: EventData<'StatusRemoved'>['reason'],
  matches: (definition: StatusDefinition, status: ActiveStatus) => boolean,
): void {
  for (const status of bearer.statuses) {
    const { statusId, zoneInstanceIds } = status;
    if (zoneInstanceIds.length === 0 && matches(fight.content.statuses.get(statusId), status)) {
      fight.emit({ type: 'StatusRemoved', data: { targetId: bearer.id, statusId, reason } });
    }
  }
}

/** Ends the statuses that have neither time left nor a zone to hold them. */
export function removeSpentStatuses(fight: Fight, bearer: Combatant, reason: 'expired' | 'zone'): void {
  removeStatuses(fight, bearer, reason, (_, { remainingDuration }) => remainingDuration === 0);
}

export function tickStatuses(fight: Fight, bearer: Combatant): void {
  for (const status of bearer.statuses) {
    const { statusId, stacks, actorId, teamId } = status;
    const { damagePerTurn, damageType, healingPerTurn } = fight.content.statuses.get(statusId);
    const cause: Cause = { source: 'status', sourceId: statusId, actorId, teamId };
    const damage = status.damagePerTurn?.toString() ?? damagePerTurn;
    if (damage !== undefined) {
      dealDamage(fight, cause, bearer, times(fight.content.dice(damage), stacks), damageType);
    }
    if (!isStanding(bearer)) return;
    if (healingPerTurn !== undefined) {
      heal(fight, cause, bearer, times(fight.content.dice(healingPerTurn), stacks));
    }
  }
}

function times(dice: DiceExpression, stacks: number): DiceExpression {
  if (stacks === 1) return dice;
  return diceExpression(
    dice.terms.map((term) => ({ ...term, count: term.count * stacks })),
    dice.modifier * stacks,
  );
}
