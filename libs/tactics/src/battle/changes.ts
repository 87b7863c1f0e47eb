// The changes to the state that take `evolve` more than a line or two.
import { extended } from '@skald/engine/rules';
import { addAmounts, addItems } from '../items/belongings';
import type { Belongings } from '../items/belongings';
import { distance } from '../grid/grid';
import type { EventData } from './events';
import { combatantOf, findUnseen, pileOf, sideOfTeam } from './roster';
import type { Combatant, TacticsState } from './state';

export function startTurn(state: TacticsState, actorId: string): void {
  const actor = (state.fog && findUnseen(state, actorId)) ?? combatantOf(state, actorId);
  state.turn += 1;
  state.activeId = actor.id;
  state.activeTeamId = actor.teamId;
  state.movementSpent = 0;
  state.cellsMoved = 0;
  state.hasActed = false;
  state.freeAbilityIds &&= [];
  if (state.tickedZoneIds.length > 0) state.tickedZoneIds = [];
  if (!('turnsTaken' in actor)) return;
  actor.turnsTaken += 1;
  actor.defending = false;
  if (actor.exposedTo) delete actor.exposedTo;
}

export function countDown(actor: Combatant, { statuses, cooldowns }: EventData<'TurnEnded'>): void {
  if (cooldowns) {
    actor.cooldowns = cooldowns.map(({ abilityId, remaining }) => ({ abilityId, remaining, fresh: false }));
  }
  if (!statuses) return;
  actor.statuses = actor.statuses.map((status) => {
    const { remainingDuration } = statuses.find(({ statusId }) => statusId === status.statusId) ?? status;
    const isSame = remainingDuration === status.remainingDuration && !status.fresh;
    return isSame ? status : extended(status, { remainingDuration, fresh: false });
  });
}

export function leave(combatant: Combatant, condition: Combatant['condition']): void {
  combatant.condition = condition;
  combatant.defending = false;
  combatant.statuses = [];
  combatant.zoneInstanceIds = [];
  combatant.shield &&= 0;
}

export function payFor(state: TacticsState, used: EventData<'AbilityUsed'>): void {
  const { actorId, abilityId, cost, cooldown, usesLeft: left } = used;
  if (used.triggered) return;
  if (used.free) state.freeAbilityIds = [...(state.freeAbilityIds ?? []), abilityId];
  else state.hasActed = true;
  const user = combatantOf(state, actorId);
  if (left !== undefined) {
    user.usesLeft = put(user.usesLeft ?? [], { abilityId, left }, (other) => other.abilityId === abilityId);
  }
  if (used.recharge !== undefined) user.rechargingIds = [...(user.rechargingIds ?? []), abilityId];
  if (cooldown > 0) user.cooldowns = [...user.cooldowns, { abilityId, remaining: cooldown, fresh: true }];
  if (!cost) return;
  user.resources = user.resources.map((pool) =>
    pool.resourceId === cost.resourceId ? extended(pool, { current: pool.current - cost.amount }) : pool,
  );
}

export function exitZone(visitor: Combatant, zoneInstanceId: string): void {
  if (!visitor.zoneInstanceIds.includes(zoneInstanceId)) return;
  const without = (ids: string[]): string[] => ids.filter((id) => id !== zoneInstanceId);
  visitor.zoneInstanceIds = without(visitor.zoneInstanceIds);
  visitor.statuses = visitor.statuses.map((status) =>
    extended(status, { zoneInstanceIds: without(status.zoneInstanceIds) }),
  );
}

export function changePile(
  state: TacticsState,
  teamId: string,
  { currency, items }: Belongings,
  sign: 1 | -1,
): void {
  const pile = pileOf(state, teamId);
  const changed = {
    currency: addAmounts(pile.currency, currency, sign),
    items: addItems(pile.items, items, sign),
  };
  state.loot = { ...state.loot, [teamId]: changed };
}

export function stopLooting(state: TacticsState, teamId: string): void {
  state.teams = state.teams.map((team) => (team.id === teamId ? { ...team, mayLoot: false } : team));
}

/** A new list with `entry` in place of the one that it replaces, or else at the end. */
export function put<Entry>(
  entries: readonly Entry[],
  entry: Entry,
  isReplaced: (other: Entry) => boolean,
): Entry[] {
  const index = entries.findIndex(isReplaced);
  return index < 0 ? [...entries, entry] : entries.with(index, entry);
}

export function relocate(
  state: TacticsState,
  { actorId, path, cost, manner }: EventData<'CombatantMoved'>,
): void {
  const mover = combatantOf(state, actorId);
  const to = path.at(-1) ?? mover.position;
  if (!manner) state.cellsMoved += path.length;
  else if (manner === 'leap' && state.activeId === actorId) state.cellsMoved += distance(mover.position, to);
  mover.position = to;
  if (mover.exposedTo) delete mover.exposedTo;
  state.movementSpent += cost;
}

export function spendTrigger(
  state: TacticsState,
  { actorId, reaction, used }: EventData<'TriggerFired'>,
): void {
  const bearer = combatantOf(state, actorId);
  if (reaction) bearer.reactedInRound = state.round;
  if (used) {
    bearer.triggerUses = put(bearer.triggerUses ?? [], used, ({ triggerId }) => triggerId === used.triggerId);
  }
}

export function ready(user: Combatant, abilityId: string): void {
  user.cooldowns = user.cooldowns.filter((cooldown) => cooldown.abilityId !== abilityId);
  recharge(user, abilityId);
}

export function recharge(user: Combatant, abilityId: string): void {
  user.rechargingIds &&= user.rechargingIds.filter((id) => id !== abilityId);
}

export function setResource(
  user: Combatant,
  { resourceId, current }: { resourceId: string; current: number },
): void {
  user.resources = user.resources.map((pool) =>
    pool.resourceId === resourceId ? extended(pool, { current }) : pool,
  );
}

export function decideObjective(state: TacticsState, index: number, status: 'met' | 'failed'): void {
  state.objectives &&= state.objectives.map((entry, i) => (i === index ? { ...entry, status } : entry));
}

/** The teams of a side that has lost get no more reinforcements, revivals or loot. */
export function dropSide(state: TacticsState, teamId: string): void {
  const side = sideOfTeam(state, teamId);
  for (const { id } of state.teams) if (sideOfTeam(state, id) === side) withdraw(state, id);
}

export function withdraw(state: TacticsState, teamId: string): void {
  state.reinforcements &&= state.reinforcements.filter((late) => late.teamId !== teamId);
  stopLooting(state, teamId);
}
