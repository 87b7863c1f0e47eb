import { unknownEvent } from '@skald/engine/rules';
import type { Audience, Shown, StartingEvent } from '@skald/engine/rules';
import type { TacticsEvent } from '../battle/events';
import { NOBODY } from '../battle/state';
import type { TacticsState } from '../battle/state';
import type { TacticsSetup } from '../setup/setup';
import { changed, Eye } from './eye';
import { isOwn, marksOf, seesZone } from './sight';

/** The price is private. The cell that was aimed at may be out of sight, and be where the user lands or an unseen ally stands. */
const USED_BY_ANOTHER = {
  position: undefined,
  cost: undefined,
  cooldown: 0,
  usesLeft: undefined,
  recharge: undefined,
};

/** What fog of war lets an audience see of an event. A field that a schema requires is emptied rather than left out. */
export function show(
  event: TacticsEvent | StartingEvent<TacticsSetup>,
  audience: Audience,
  state: TacticsState,
): Shown {
  const eye = new Eye(state, audience);
  const { type, data } = event;
  switch (type) {
    case 'BattleStarted':
      return { setup: eye.setup(data.setup) };
    case 'RoundStarted':
    case 'TurnStarted':
    case 'TeamConceded':
    case 'ObjectiveMet':
    case 'ObjectiveFailed':
    case 'CommandCutShort':
      return 'whole';

    case 'CombatantSpawned':
      return wholeIf(eye.owns(data.combatant.id));
    case 'CombatantListed':
      return wholeIf(!eye.owns(data.combatantId));
    case 'CombatantSighted':
      return data.by?.includes(audience) ? { combatant: eye.combatant(data.combatant) } : 'concealed';
    case 'CombatantLost':
      return data.by?.includes(audience) ? { combatantId: data.combatantId } : 'concealed';
    case 'ZoneSighted': {
      const marks = marksOf(data.sights, audience);
      return marks === undefined ? 'concealed' : { zone: eye.zone(data.zone, marks) };
    }

    case 'CombatantDefended':
    case 'ChanceRolled':
    case 'ComboCompleted':
      return wholeIf(eye.sees(data.actorId));
    case 'CombatantFled':
    case 'CombatantTransformed':
      return wholeIf(eye.sees(data.combatantId));
    case 'StatusRemoved':
    case 'AuraExited':
      return wholeIf(eye.sees(data.targetId));
    case 'CombatantMoved':
      return eye.of(data.actorId, data, eye.without(data, 'byId'));
    case 'CombatantCollided':
      return eye.of(data.combatantId, data, eye.without(data, 'obstacleId'));
    case 'CombatantDefeated':
      return eye.of(
        data.combatantId,
        data,
        !eye.sees(data.actorId) && {
          actorId: NOBODY,
          creditedTeamId: data.creditedTeamId && eye.ownTeam(data.creditedTeamId),
        },
      );
    case 'TurnEnded':
      return eye.of(
        data.actorId,
        data,
        !eye.owns(data.actorId) && data.cooldowns && { cooldowns: undefined },
      );
    case 'AttackRolled':
      // Its target's side always sees the attacker. A third side has to see both.
      return wholeIf(eye.sees(data.actorId) && eye.sees(data.targetId));
    case 'AbilityUsed':
      return eye.of(
        data.actorId,
        data,
        eye.without(data, 'targetId'),
        !eye.owns(data.actorId) && USED_BY_ANOTHER,
      );
    case 'ItemUsed':
      return eye.of(
        data.actorId,
        data,
        !eye.sees(data.targetId) && { targetId: NOBODY },
        !eye.owns(data.actorId) && { characterId: undefined },
      );
    case 'TriggerFired':
      return eye.of(
        data.actorId,
        data,
        eye.without(data, 'targetId'),
        !eye.owns(data.actorId) && { used: undefined },
      );

    case 'DamageDealt':
      return eye.of(
        data.targetId,
        data,
        eye.source(data),
        eye.dice(data),
        eye.isDealerUnseen(data) && { factors: undefined, extraDamage: undefined },
      );
    case 'Healed':
    case 'ShieldGained':
      return eye.of(data.targetId, data, eye.source(data), eye.dice(data));
    case 'StatusApplied':
      return eye.of(data.targetId, data, eye.source(data), !eye.sees(data.actorId) && { teamId: NOBODY });
    case 'StatusResisted':
    case 'SavingThrowRolled':
    case 'CombatantRevived':
      return eye.of(data.targetId, data, eye.source(data));

    case 'ResourceRegained':
    case 'CooldownReset':
    case 'RechargeRolled':
    case 'ComboAged':
    case 'ComboFailed':
      return wholeIf(eye.owns(data.actorId));
    case 'ResourceChanged':
    case 'AbilityReadied':
      return eye.owns(data.targetId) ? eye.of(data.targetId, data, eye.source(data)) : 'concealed';
    case 'ComboStarted':
    case 'ComboProgressed': {
      const hitIds = data.hitIds.filter((id) => eye.sees(id));
      return eye.owns(data.actorId)
        ? changed(data, hitIds.length < data.hitIds.length && { hitIds })
        : 'concealed';
    }

    case 'ZoneCreated':
      return wholeIf(isOwn(state, audience, data));
    case 'ZoneEntered':
    case 'ZoneExited':
    case 'ZoneTicked':
    case 'SaveRolled':
      return eye.of(data.targetId, data, eye.caster(data));
    case 'ZoneAged': {
      const isSeen = state.zones.some(
        (zone) => zone.id === data.zoneInstanceId && seesZone(state, audience, zone),
      );
      return isSeen ? changed(data, eye.caster(data)) : 'concealed';
    }
    case 'ZoneExpired':
      return data.by?.includes(audience) ? changed(data, eye.caster(data), { by: undefined }) : 'concealed';

    case 'LootDropped':
      return eye.ownTeam(data.teamId)
        ? changed(data, !eye.sees(data.combatantId) && { combatantId: NOBODY })
        : 'concealed';
    case 'LootCollected':
    case 'ExperienceAwarded':
      return wholeIf(eye.owns(data.combatantId));
    case 'LootAbandoned':
      return wholeIf(eye.ownTeam(data.teamId) !== NOBODY);
    case 'NothingDropped':
      // It does not say whose loot that would have been.
      return 'concealed';
    default:
      return unknownEvent(event);
  }
}

function wholeIf(isShown: boolean): Shown {
  return isShown ? 'whole' : 'concealed';
}
