import { unknownEvent } from '@skald/engine/rules';
import type { EndingEvent } from '@skald/engine/rules';
import { addAmounts, addItems } from '../items/belongings';
import type { Belongings } from '../items/belongings';
import type { EventData, TacticsEvent } from './events';
import { combatantOf, isStanding, pileOf } from './roster';
import type { Combatant, TacticsState } from './state';

/**
 * Writes only to the fields of the state and of its combatants, and adds to `combatants`. Whatever lies deeper is
 * replaced, never changed. So the state can share parts with events, and a shallow copy is enough to rehearse on.
 */
export function evolve(state: TacticsState, event: TacticsEvent | EndingEvent): void {
  switch (event.type) {
    case 'TurnStarted':
      startTurn(state, combatantOf(state, event.data.actorId));
      return;
    case 'TurnEnded':
      countDown(combatantOf(state, event.data.actorId), event.data);
      return;
    case 'CombatantMoved': {
      const mover = combatantOf(state, event.data.actorId);
      mover.position = event.data.path.at(-1) ?? mover.position;
      state.movementSpent += event.data.cost;
      return;
    }
    case 'AttackRolled':
      state.hasActed = true;
      return;
    case 'DamageDealt':
    case 'Healed':
      combatantOf(state, event.data.targetId).health = event.data.health;
      return;
    case 'RoundStarted':
      state.round = event.data.round;
      return;
    case 'CombatantSpawned':
      state.combatants.push({ ...event.data.combatant });
      state.turnOrder = state.turnOrder.toSpliced(event.data.turnIndex, 0, event.data.combatant.id);
      return;
    case 'CombatantDefended':
      combatantOf(state, event.data.actorId).defending = true;
      state.hasActed = true;
      return;
    case 'CombatantDefeated':
      leave(combatantOf(state, event.data.combatantId), 'defeated');
      return;
    case 'CombatantFled':
      leave(combatantOf(state, event.data.combatantId), 'fled');
      return;
    case 'TeamConceded':
      for (const member of state.combatants) {
        if (member.teamId === event.data.teamId && isStanding(member)) leave(member, 'conceded');
      }
      stopLooting(state, event.data.teamId);
      return;

    case 'AbilityUsed':
      state.hasActed = true;
      payFor(combatantOf(state, event.data.actorId), event.data);
      return;
    case 'ItemUsed': {
      const user = combatantOf(state, event.data.actorId);
      user.items = addItems(user.items, [{ itemId: event.data.itemId, quantity: 1 }], -1);
      state.hasActed = true;
      return;
    }
    case 'ResourceRegained': {
      const { actorId, resourceId, current } = event.data;
      const user = combatantOf(state, actorId);
      user.resources = user.resources.map((pool) =>
        pool.resourceId === resourceId ? { ...pool, current } : pool,
      );
      return;
    }
    case 'CooldownReset': {
      const user = combatantOf(state, event.data.actorId);
      user.cooldowns = user.cooldowns.filter(({ abilityId }) => abilityId !== event.data.abilityId);
      return;
    }

    case 'StatusApplied': {
      const { targetId, source, sourceId, chance, ...status } = event.data;
      const bearer = combatantOf(state, targetId);
      bearer.statuses = put(bearer.statuses, status, ({ statusId }) => statusId === status.statusId);
      return;
    }
    case 'StatusRemoved': {
      const bearer = combatantOf(state, event.data.targetId);
      bearer.statuses = bearer.statuses.filter(({ statusId }) => statusId !== event.data.statusId);
      return;
    }

    case 'ComboStarted':
    case 'ComboProgressed': {
      const { actorId, ...progress } = event.data;
      const user = combatantOf(state, actorId);
      user.comboProgress = put(user.comboProgress, progress, ({ comboId }) => comboId === progress.comboId);
      return;
    }
    case 'ComboAged': {
      const { actorId, comboId, windowRemaining } = event.data;
      const user = combatantOf(state, actorId);
      user.comboProgress = user.comboProgress.map((progress) =>
        progress.comboId === comboId ? { ...progress, windowRemaining } : progress,
      );
      return;
    }
    case 'ComboCompleted':
    case 'ComboFailed': {
      const user = combatantOf(state, event.data.actorId);
      user.comboProgress = user.comboProgress.filter(({ comboId }) => comboId !== event.data.comboId);
      return;
    }

    case 'ZoneCreated': {
      const { zoneInstanceId, ...zone } = event.data;
      state.zones = [...state.zones, { id: zoneInstanceId, ...zone }];
      state.zonesCreated += 1;
      return;
    }
    case 'ZoneEntered': {
      const visitor = combatantOf(state, event.data.targetId);
      visitor.zoneInstanceIds = [...visitor.zoneInstanceIds, event.data.zoneInstanceId];
      return;
    }
    case 'ZoneExited':
      exitZone(combatantOf(state, event.data.targetId), event.data.zoneInstanceId);
      return;
    case 'ZoneTicked':
      state.tickedZoneIds = [...state.tickedZoneIds, event.data.zoneInstanceId];
      return;
    case 'ZoneAged': {
      const { zoneInstanceId, remainingDuration } = event.data;
      state.zones = state.zones.map((zone) =>
        zone.id === zoneInstanceId ? { ...zone, remainingDuration } : zone,
      );
      return;
    }
    case 'ZoneExpired':
      state.zones = state.zones.filter(({ id }) => id !== event.data.zoneInstanceId);
      for (const combatant of state.combatants) exitZone(combatant, event.data.zoneInstanceId);
      return;

    case 'LootDropped':
      changePile(state, event.data.teamId, event.data, 1);
      return;
    case 'LootCollected': {
      const hero = combatantOf(state, event.data.combatantId);
      hero.currency = addAmounts(hero.currency, event.data.currency);
      hero.items = addItems(hero.items, event.data.items);
      changePile(state, event.data.fromTeamId, event.data, -1);
      return;
    }
    case 'LootAbandoned':
      stopLooting(state, event.data.teamId);
      return;
    case 'ExperienceAwarded':
      combatantOf(state, event.data.combatantId).experience += event.data.amount;
      return;

    case 'BattleEnded':
      state.activeId = null;
      // An aborted battle ends with no ComboFailed before it.
      for (const combatant of state.combatants) combatant.comboProgress = [];
      return;
    case 'StatusResisted':
    case 'SaveRolled':
    case 'NothingDropped':
    case 'CommandCutShort':
    case 'BattleClosed':
      return;
    default:
      unknownEvent(event);
  }
}

function startTurn(state: TacticsState, actor: Combatant): void {
  state.turn += 1;
  state.activeId = actor.id;
  state.activeTeamId = actor.teamId;
  state.movementSpent = 0;
  state.hasActed = false;
  if (state.tickedZoneIds.length > 0) state.tickedZoneIds = [];
  actor.turnsTaken += 1;
  actor.defending = false;
}

function countDown(actor: Combatant, { statuses, cooldowns }: EventData<'TurnEnded'>): void {
  if (cooldowns) actor.cooldowns = cooldowns.map((cooldown) => ({ ...cooldown, fresh: false }));
  if (!statuses) return;
  actor.statuses = actor.statuses.map((status) => ({
    ...status,
    ...statuses.find(({ statusId }) => statusId === status.statusId),
    fresh: false,
  }));
}

function leave(combatant: Combatant, condition: Combatant['condition']): void {
  combatant.condition = condition;
  combatant.defending = false;
  combatant.statuses = [];
  combatant.zoneInstanceIds = [];
}

function payFor(user: Combatant, { abilityId, cost, cooldown }: EventData<'AbilityUsed'>): void {
  if (cooldown > 0) user.cooldowns = [...user.cooldowns, { abilityId, remaining: cooldown, fresh: true }];
  if (!cost) return;
  user.resources = user.resources.map((pool) =>
    pool.resourceId === cost.resourceId ? { ...pool, current: pool.current - cost.amount } : pool,
  );
}

function exitZone(visitor: Combatant, zoneInstanceId: string): void {
  if (!visitor.zoneInstanceIds.includes(zoneInstanceId)) return;
  const without = (ids: string[]): string[] => ids.filter((id) => id !== zoneInstanceId);
  visitor.zoneInstanceIds = without(visitor.zoneInstanceIds);
  visitor.statuses = visitor.statuses.map((status) => ({
    ...status,
    zoneInstanceIds: without(status.zoneInstanceIds),
  }));
}

function changePile(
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

function stopLooting(state: TacticsState, teamId: string): void {
  state.teams = state.teams.map((team) => (team.id === teamId ? { ...team, mayLoot: false } : team));
}

/** A new list with `entry` in place of the one that it replaces, or else at the end. */
function put<Entry>(entries: readonly Entry[], entry: Entry, isReplaced: (other: Entry) => boolean): Entry[] {
  const index = entries.findIndex(isReplaced);
  return index < 0 ? [...entries, entry] : entries.with(index, entry);
}
