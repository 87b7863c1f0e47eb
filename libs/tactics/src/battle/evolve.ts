import { extended, unknownEvent } from '@skald/engine/rules';
import type { EndingEvent } from '@skald/engine/rules';
import { expose, list, lose, noteLookout, sight, sightZone } from '../fog/changes';
import { addAmounts, addItems } from '../items/belongings';
import { copyOfCombatant } from '../setup/new-combatant';
import {
  changePile,
  countDown,
  decideObjective,
  dropSide,
  exitZone,
  leave,
  payFor,
  put,
  ready,
  recharge,
  relocate,
  setResource,
  spendTrigger,
  startTurn,
  stopLooting,
  withdraw,
} from './changes';
import type { TacticsEvent } from './events';
import { combatantOf, isStanding } from './roster';
import type { TacticsState } from './state';

/**
 * Writes only to the fields of the state and of its combatants, and adds to `combatants`. Whatever lies deeper is
 * replaced, never changed. So the state can share parts with events, and a shallow copy is enough to rehearse on.
 */
export function evolve(state: TacticsState, event: TacticsEvent | EndingEvent): void {
  switch (event.type) {
    case 'TurnStarted':
      startTurn(state, event.data.actorId);
      return;
    case 'TurnEnded': {
      const actor = combatantOf(state, event.data.actorId);
      countDown(actor, event.data);
      if (state.fog) noteLookout(state, actor);
      return;
    }
    case 'CombatantMoved':
      relocate(state, event.data);
      return;
    case 'AttackRolled':
      if (!event.data.free) state.hasActed = true;
      if (state.fog) expose(state, event.data.actorId, event.data.targetId);
      return;
    case 'CombatantCollided':
      if (event.data.cost === undefined) return;
      state.movementSpent += event.data.cost;
      if (state.fog) expose(state, event.data.obstacleId, event.data.combatantId);
      return;
    case 'DamageDealt': {
      const { targetId, health, absorbed } = event.data;
      const target = combatantOf(state, targetId);
      target.health = health;
      if (absorbed !== undefined) target.shield = (target.shield ?? 0) - absorbed;
      return;
    }
    case 'Healed':
      combatantOf(state, event.data.targetId).health = event.data.health;
      return;
    case 'ShieldGained':
      combatantOf(state, event.data.targetId).shield = event.data.shield;
      return;
    case 'RoundStarted':
      state.round = event.data.round;
      return;
    case 'CombatantSpawned':
      state.combatants.push(copyOfCombatant(event.data.combatant));
      state.turnOrder = state.turnOrder.toSpliced(event.data.turnIndex, 0, event.data.combatant.id);
      state.reinforcements &&= state.reinforcements.filter(
        ({ member }) => member.id !== event.data.combatant.id,
      );
      return;
    case 'CombatantDefended':
      combatantOf(state, event.data.actorId).defending = true;
      state.hasActed = true;
      return;
    case 'CombatantDefeated': {
      const fallen = combatantOf(state, event.data.combatantId);
      leave(fallen, 'defeated');
      if (event.data.creditedTeamId !== null) fallen.hasYielded = true;
      return;
    }
    case 'CombatantRevived': {
      const { targetId, health, position, yieldsLater } = event.data;
      const risen = Object.assign(combatantOf(state, targetId), { condition: 'standing', health, position });
      if (yieldsLater) delete risen.hasYielded;
      return;
    }
    case 'CombatantTransformed':
      Object.assign(combatantOf(state, event.data.combatantId), event.data.form);
      return;
    case 'CombatantFled':
      leave(combatantOf(state, event.data.combatantId), 'fled');
      return;
    case 'TeamConceded':
      for (const member of state.combatants) {
        if (member.teamId === event.data.teamId && isStanding(member)) leave(member, 'conceded');
      }
      withdraw(state, event.data.teamId);
      return;
    case 'ObjectiveMet':
      decideObjective(state, event.data.index, 'met');
      return;
    case 'ObjectiveFailed':
      decideObjective(state, event.data.index, 'failed');
      dropSide(state, event.data.teamId);
      return;

    case 'AbilityUsed':
      payFor(state, event.data);
      if (state.fog) expose(state, event.data.actorId, event.data.targetId);
      return;
    case 'ItemUsed': {
      const user = combatantOf(state, event.data.actorId);
      user.items = addItems(user.items, [{ itemId: event.data.itemId, quantity: 1 }], -1);
      state.hasActed = true;
      if (state.fog) expose(state, user.id, event.data.targetId);
      return;
    }
    case 'ResourceRegained':
      setResource(combatantOf(state, event.data.actorId), event.data);
      return;
    case 'ResourceChanged':
      setResource(combatantOf(state, event.data.targetId), event.data);
      return;
    case 'CooldownReset':
      ready(combatantOf(state, event.data.actorId), event.data.abilityId);
      return;
    case 'AbilityReadied':
      ready(combatantOf(state, event.data.targetId), event.data.abilityId);
      return;
    case 'RechargeRolled':
      if (event.data.recharged) recharge(combatantOf(state, event.data.actorId), event.data.abilityId);
      return;
    case 'TriggerFired':
      spendTrigger(state, event.data);
      return;

    case 'StatusApplied': {
      const { targetId, source, sourceId, chance, ...status } = event.data;
      const bearer = combatantOf(state, targetId);
      const isSame = ({ statusId }: { statusId: string }): boolean => statusId === status.statusId;
      // An aura that comes to hold a status does not become its source.
      const borne = status.heldByAura && bearer.statuses.find((one) => isSame(one) && !one.heldByAura);
      bearer.statuses = put(bearer.statuses, borne ? extended(borne, { heldByAura: true }) : status, isSame);
      return;
    }
    case 'StatusRemoved': {
      const bearer = combatantOf(state, event.data.targetId);
      bearer.statuses = bearer.statuses.filter(({ statusId }) => statusId !== event.data.statusId);
      return;
    }
    case 'AuraExited': {
      const bearer = combatantOf(state, event.data.targetId);
      bearer.statuses = bearer.statuses.map((status) => {
        const { heldByAura, ...unheld } = status;
        return status.statusId === event.data.statusId ? unheld : status;
      });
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
        progress.comboId === comboId ? extended(progress, { windowRemaining }) : progress,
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
      if (event.data.targetId === state.activeId) {
        state.tickedZoneIds = [...state.tickedZoneIds, event.data.zoneInstanceId];
      }
      return;
    case 'ZoneAged': {
      const { zoneInstanceId, remainingDuration } = event.data;
      state.zones = state.zones.map((zone) =>
        zone.id === zoneInstanceId ? extended(zone, { remainingDuration }) : zone,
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

    case 'CombatantListed':
      list(state, event.data);
      return;
    case 'CombatantSighted':
      sight(state, event.data);
      return;
    case 'CombatantLost':
      lose(state, event.data);
      return;
    case 'ZoneSighted':
      sightZone(state, event.data);
      return;

    case 'BattleEnded':
      state.activeId = null;
      // An aborted battle ends with no ComboFailed before it.
      for (const combatant of state.combatants) combatant.comboProgress = [];
      return;
    case 'StatusResisted':
    case 'SaveRolled':
    case 'SavingThrowRolled':
    case 'ChanceRolled':
    case 'NothingDropped':
    case 'CommandCutShort':
    case 'BattleClosed':
      return;
    default:
      unknownEvent(event);
  }
}
