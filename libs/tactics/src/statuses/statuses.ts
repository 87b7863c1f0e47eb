import { extended } from '@skald/engine/rules';
import type { Fight } from '../battle/fight';
import { billionthsOf, succeeded } from '../battle/rolls';
import type { ChanceRoll } from '../battle/rolls';
import type { ActiveStatus, Combatant } from '../battle/state';
import { attribution } from '../damage/cause';
import type { Cause } from '../damage/cause';
import { TACTICS_LIMITS } from '../limits';
import { isImmune } from '../passives/features';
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
  if (chance === 0 || !fight.hasRoom() || resistsOutright(fight, cause, bearer, statusId)) return;
  const definition = fight.content.statuses.get(statusId);
  const borne = statusOn(bearer, statusId);
  const isRunning = borne !== undefined && borne.remainingDuration > 0;
  const resist = (rolled: { chance?: ChanceRoll }): void =>
    fight.emit({
      type: 'StatusResisted',
      data: extended(attribution(cause, bearer), { statusId, ...rolled }),
    });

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
  land(
    fight,
    cause,
    bearer,
    extended(carried, {
      stacks:
        isRunning && definition.stacking === 'stack' ? Math.min(definition.maxStacks, borne.stacks + 1) : 1,
      ...(!outlasts && { remainingDuration: duration, fresh: fight.isTakingTurn(bearer) }),
      ...(damagePerTurn !== undefined && { damagePerTurn }),
      ...rolled,
    }),
  );
}

/** Lands a status until its bearer's turn ends, unless it has it for longer already. False if it resists. */
export function applyUntilTurnEnds(fight: Fight, cause: Cause, bearer: Combatant, statusId: string): boolean {
  if (resistsOutright(fight, cause, bearer, statusId)) return false;
  const status = statusOn(bearer, statusId) ?? unborne(statusId);
  land(
    fight,
    cause,
    bearer,
    status.remainingDuration > 0 ? status : extended(status, { remainingDuration: 1, fresh: false }),
  );
  return true;
}

export function resistsByImmunity(fight: Fight, cause: Cause, bearer: Combatant, statusId: string): boolean {
  if (!isImmune(fight.content, bearer, statusId)) return false;
  fight.emit({
    type: 'StatusResisted',
    data: extended(attribution(cause, bearer), { statusId, immune: true as const }),
  });
  return true;
}

/** Resists a status if the bearer is immune, or has the most that it can of others with time left. */
function resistsOutright(fight: Fight, cause: Cause, bearer: Combatant, statusId: string): boolean {
  const limit = TACTICS_LIMITS.statuses;
  if (resistsByImmunity(fight, cause, bearer, statusId)) return true;
  if (!fight.content.switches.capsStatuses) return false;
  const others = bearer.statuses.filter(
    (status) => status.remainingDuration > 0 && status.statusId !== statusId,
  );
  if (others.length < limit) return false;
  fight.emit({ type: 'StatusResisted', data: extended(attribution(cause, bearer), { statusId, limit }) });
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
  if (!fight.hasRoom() || resistsByImmunity(fight, cause, bearer, statusId)) return;
  const status = statusOn(bearer, statusId) ?? unborne(statusId);
  land(
    fight,
    cause,
    bearer,
    extended(status, { zoneInstanceIds: [...status.zoneInstanceIds, zoneInstanceId] }),
  );
}

export function holdByAura(fight: Fight, cause: Cause, bearer: Combatant, statusId: string): void {
  land(fight, cause, bearer, extended(statusOn(bearer, statusId) ?? unborne(statusId), { heldByAura: true }));
}

function unborne(statusId: string): Landing {
  return { statusId, stacks: 1, remainingDuration: 0, fresh: false, zoneInstanceIds: [] };
}

function land(fight: Fight, cause: Cause, bearer: Combatant, status: Landing): void {
  fight.emit({
    type: 'StatusApplied',
    data: extended(status, extended(attribution(cause, bearer), { teamId: cause.teamId })),
  });
}
