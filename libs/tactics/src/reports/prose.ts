import { plural, printable, unknownEvent } from '@skald/engine/rules';
import type { TacticsEvent } from '../battle/events';
import { succeeded } from '../battle/rolls';
import { NOBODY } from '../battle/state';
import type { TacticsState } from '../battle/state';
import type { TacticsContent } from '../content/content';
import { formatCell } from '../grid/grid';
import { attacked, damaged } from './blows';
import {
  amountRolled,
  fired,
  lootRolls,
  lostTurn,
  moved,
  objectiveAt,
  onOther,
  sightChange,
  spawned,
  transformed,
  whyResisted,
  zoneSighted,
} from './phrases';
import { chanced, d20With, nameOfStat, Wording } from './wording';

const TURN_ENDINGS = {
  ended: 'ends the turn',
  defeated: 'is down, and the turn ends',
  fled: 'is gone, and the turn ends',
  conceded: 'has conceded, and the turn ends',
} as const;

const COMBO_FAILURES = {
  'window-expired': 'time ran out',
  'target-lost': 'its target is gone',
  defeated: 'its user is defeated',
  fled: 'its user has fled',
  conceded: 'its user has conceded',
  'battle-ended': 'the fight is over',
  restarted: 'too little time is left, and it starts again',
} as const;

const STATUS_ENDINGS = {
  expired: 'it has run out',
  removed: 'it is removed',
  attacked: 'the attack ends it',
  zone: 'no zone holds it',
  aura: 'no aura holds it',
  saved: 'the save ends it',
  damaged: 'the damage ends it',
  'source-gone': 'its source is gone',
} as const;
const OBSTACLES = { wall: 'a wall', edge: 'the edge of the field', zone: 'a zone' } as const;
const ZONE_ENDINGS = {
  expired: 'fades',
  dismissed: 'is dismissed',
  replaced: 'gives way to a newer zone',
} as const;

export function describe(state: TacticsState, content: TacticsContent, event: TacticsEvent): string {
  // Names and ids are users' text, and must not break the line or drive a terminal.
  return printable(sentence(new Wording({ state, content }), event));
}

function sentence(words: Wording, event: TacticsEvent): string {
  const { type, data } = event;
  switch (type) {
    case 'CombatantSpawned':
      return spawned(words, data);
    case 'RoundStarted':
      return `Round ${data.round} begins.`;
    case 'TurnStarted':
      return `It is ${words.who(data.actorId)}'s turn.`;
    case 'TurnEnded':
      return `${words.who(data.actorId)} ${data.reason === 'stunned' ? lostTurn(words, data.actorId) : TURN_ENDINGS[data.reason]}.`;
    case 'CombatantMoved':
      return moved(words, data);
    case 'CombatantCollided':
      return `${words.who(data.combatantId)} is stopped by ${data.obstacle === 'combatant' ? words.who(data.obstacleId ?? '') : OBSTACLES[data.obstacle]}.`;
    case 'CombatantTransformed':
      return transformed(words, data);
    case 'CommandCutShort':
      return 'Too much has happened at once, and the remaining effects are lost.';
    case 'CombatantDefended':
      return `${words.who(data.actorId)} defends.`;
    case 'CombatantFled':
      return `${words.who(data.combatantId)} flees.`;
    case 'TeamConceded':
      return `Team ${data.teamId} concedes.`;
    case 'ObjectiveMet':
    case 'ObjectiveFailed':
      return `Team ${data.teamId} ${type === 'ObjectiveMet' ? 'meets' : 'fails'} its objective${objectiveAt(words, data.index)}.`;

    case 'AbilityUsed': {
      const at = data.position ? ` at ${formatCell(data.position)}` : onOther(words, data);
      const cost = data.cost ? ` for ${data.cost.amount} ${data.cost.resourceId}` : '';
      return `${words.who(data.actorId)} uses ${words.ability(data.actorId, data.abilityId)}${at}${cost}${data.free ? ', without spending the action' : ''}${data.usesLeft === undefined ? '' : ` (${plural(data.usesLeft, 'use')} left)`}.`;
    }
    case 'ItemUsed':
      return `${words.who(data.actorId)} uses ${words.named('item', data.itemId)}${onOther(words, data)}.`;
    case 'ResourceRegained':
      return `${words.who(data.actorId)} regains ${data.amount} ${data.resourceId}, to ${data.current}.`;
    case 'CooldownReset':
      return `${words.who(data.actorId)} can use ${words.ability(data.actorId, data.abilityId)} again.`;

    case 'RechargeRolled':
      return `${words.who(data.actorId)}'s ${words.ability(data.actorId, data.abilityId)} ${data.recharged ? 'recharges' : 'does not recharge'}: d6 ${data.roll} against ${data.needed}.`;
    case 'AbilityReadied':
      return `${words.who(data.targetId)} can use ${words.ability(data.targetId, data.abilityId)} again, thanks to ${words.cause(data)}.`;
    case 'ResourceChanged':
      return `${words.who(data.targetId)} ${data.amount > 0 ? 'gains' : 'loses'} ${Math.abs(data.amount)} ${data.resourceId} from ${words.cause(data)}, to ${data.current}.`;
    case 'TriggerFired':
      return fired(words, data);
    case 'ChanceRolled':
      return `${words.who(data.actorId)} ${succeeded(data.chance) ? 'makes' : 'misses'} the chance of ${data.source === 'class' || data.source === 'monster' ? words.named(data.source, data.sourceId ?? '') : words.cause(data)} (${chanced(data.chance)}).`;
    case 'SavingThrowRolled':
      return `${words.who(data.targetId)} ${data.statusId === undefined ? 'rolls to save against' : 'rolls to shake off'} ${words.cause(data)}: ${d20With(data.roll, [[data.bonus, nameOfStat(data.stat ?? 'bonus')]])} against ${data.needed}, ${data.saved ? 'saved' : 'failed'}.`;

    case 'AttackRolled':
      return attacked(words, data);
    case 'DamageDealt':
      return damaged(words, data);
    case 'Healed':
      return `${words.who(data.targetId)} ${data.drained ? 'drains' : 'regains'} ${data.amount} health ${data.drained ? 'by' : 'from'} ${words.cause(data)}: ${amountRolled(data)}. Health ${data.health - data.amount} to ${data.health}.`;
    case 'ShieldGained':
      return `${words.who(data.targetId)} is shielded by ${words.cause(data)}: ${amountRolled(data)}. The shield is ${data.shield}.`;
    case 'CombatantRevived':
      return `${words.who(data.targetId)} is revived by ${words.cause(data)}, at ${formatCell(data.position)} with ${data.health} health.`;
    case 'CombatantDefeated':
      return `${words.who(data.combatantId)} is defeated.`;

    case 'StatusApplied': {
      const stacks = data.stacks > 1 ? ` × ${data.stacks}` : '';
      const time =
        data.remainingDuration > 0
          ? `for ${plural(data.remainingDuration, 'turn')}`
          : data.heldByAura
            ? 'while near'
            : 'while inside';
      const chance = data.chance ? ` (${chanced(data.chance)})` : '';
      return `${words.who(data.targetId)} gains ${words.named('status', data.statusId)}${stacks} from ${words.cause(data)}, ${time}${chance}.`;
    }
    case 'StatusResisted':
      return `${words.named('status', data.statusId)} does not land on ${words.who(data.targetId)} (${whyResisted(data)}).`;
    case 'StatusRemoved':
      return `${words.who(data.targetId)} loses ${words.named('status', data.statusId)}: ${STATUS_ENDINGS[data.reason]}.`;
    case 'AuraExited':
      return `${words.who(data.targetId)} is out of the aura of ${words.named('status', data.statusId)}.`;

    case 'ComboStarted':
    case 'ComboProgressed':
      return `${words.who(data.actorId)} ${type === 'ComboStarted' ? 'opens' : 'continues'} ${words.named('combo', data.comboId)}, step ${data.step} of ${data.totalSteps}. Next is ${words.ability(data.actorId, data.nextAbilityId)}.`;
    case 'ComboCompleted':
      return `${words.who(data.actorId)} completes ${words.named('combo', data.comboId)}!`;
    case 'ComboAged':
      return `${words.who(data.actorId)} has ${data.windowRemaining === 0 ? 'only this turn' : `this turn and ${data.windowRemaining} more`} for ${words.named('combo', data.comboId)}.`;
    case 'ComboFailed':
      return `${words.who(data.actorId)}'s ${words.named('combo', data.comboId)} fails after step ${data.step} of ${data.totalSteps}: ${COMBO_FAILURES[data.reason]}.`;

    case 'ZoneCreated':
      return `${words.named('zone', data.zoneId)} (${data.zoneInstanceId}) covers ${plural(data.cells.length, 'cell')} at ${formatCell(data.center)} ${data.casterId === NOBODY ? 'for the whole fight' : `for ${plural(data.remainingDuration, 'round')}`}.`;
    case 'ZoneEntered':
      return `${words.who(data.targetId)} is inside ${words.named('zone', data.zoneId)}.`;
    case 'ZoneExited':
      return `${words.who(data.targetId)} leaves ${words.named('zone', data.zoneId)}.`;
    case 'ZoneTicked':
      return `${words.named('zone', data.zoneId)} acts on ${words.who(data.targetId)}.`;
    case 'SaveRolled':
      return `${words.who(data.targetId)} struggles with ${words.named('zone', data.zoneId)}: ${d20With(data.roll, [[data.bonus, 'initiative']])} against ${data.needed}, ${data.saved ? 'free' : 'caught'}.`;
    case 'ZoneAged':
      return `${words.named('zone', data.zoneId)} has ${plural(data.remainingDuration, 'round')} left.`;
    case 'ZoneExpired':
      return `${words.named('zone', data.zoneId)} ${ZONE_ENDINGS[data.reason]}.`;

    case 'LootDropped':
      return `${words.who(data.combatantId)} drops ${words.belongings(data)}${lootRolls(words, data)}.`;
    case 'NothingDropped':
      return `${words.who(data.combatantId)} drops nothing${lootRolls(words, data)}.`;
    case 'LootCollected':
      return `${words.who(data.combatantId)} collects ${words.belongings(data)}.`;
    case 'LootAbandoned':
      return `Team ${data.teamId} leaves the rest of the loot.`;
    case 'ExperienceAwarded':
      return `${words.who(data.combatantId)} earns ${data.amount} experience.`;

    case 'CombatantListed':
      return `${words.who(data.combatantId)} of team ${data.teamId} has a place in the order.`;
    case 'CombatantSighted':
      return `${words.who(data.combatant.id)} ${sightChange('comes into', data.by)} at ${formatCell(data.combatant.position)}.`;
    case 'CombatantLost':
      return `${words.who(data.combatantId)} ${sightChange('goes out of', data.by)}.`;
    case 'ZoneSighted':
      return zoneSighted(words, data);
    default:
      return unknownEvent(event);
  }
}
