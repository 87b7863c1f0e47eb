import { plural, printable, unknownEvent } from '@skald/engine/rules';
import type { EventData, TacticsEvent } from '../battle/events';
import type { TacticsState } from '../battle/state';
import type { TacticsContent } from '../content/content';
import { formatCell } from '../grid/grid';
import { chanced, d20With, rolled, Wording } from './wording';

const TURN_ENDINGS = {
  ended: 'ends the turn',
  stunned: 'is stunned and loses the turn',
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
} as const;

const STATUS_ENDINGS = {
  expired: 'it has run out',
  removed: 'it is removed',
  attacked: 'the attack ends it',
  zone: 'no zone holds it',
} as const;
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
      return `${words.who(data.actorId)} ${TURN_ENDINGS[data.reason]}.`;
    case 'CombatantMoved': {
      const to = data.path.slice(-1).map(formatCell).join('');
      if (data.manner) {
        return `${words.who(data.actorId)} ${data.manner === 'leap' ? 'leaps' : 'steps back'} to ${to}.`;
      }
      return `${words.who(data.actorId)} moves to ${to}, spending ${data.cost} movement.`;
    }
    case 'CommandCutShort':
      return 'Too much has happened at once, and the remaining effects are lost.';
    case 'CombatantDefended':
      return `${words.who(data.actorId)} defends.`;
    case 'CombatantFled':
      return `${words.who(data.combatantId)} flees.`;
    case 'TeamConceded':
      return `Team ${data.teamId} concedes.`;

    case 'AbilityUsed': {
      const at = data.position ? ` at ${formatCell(data.position)}` : onOther(words, data);
      const cost = data.cost ? ` for ${data.cost.amount} ${data.cost.resourceId}` : '';
      return `${words.who(data.actorId)} uses ${words.ability(data.actorId, data.abilityId)}${at}${cost}.`;
    }
    case 'ItemUsed':
      return `${words.who(data.actorId)} uses ${words.named('item', data.itemId)}${onOther(words, data)}.`;
    case 'ResourceRegained':
      return `${words.who(data.actorId)} regains ${data.amount} ${data.resourceId}, to ${data.current}.`;
    case 'CooldownReset':
      return `${words.who(data.actorId)} can use ${words.ability(data.actorId, data.abilityId)} again.`;

    case 'AttackRolled':
      return `${words.who(data.actorId)} attacks ${words.who(data.targetId)}: ${d20With(data.roll, data.bonus)} against ${data.needed}, ${verdict(data)}.`;
    case 'DamageDealt':
      return damaged(words, data);
    case 'Healed':
      return `${words.who(data.targetId)} regains ${data.amount} health from ${words.cause(data)}: ${rolled(data.dice)}. Health ${data.health - data.amount} to ${data.health}.`;
    case 'CombatantDefeated':
      return `${words.who(data.combatantId)} is defeated.`;

    case 'StatusApplied': {
      const stacks = data.stacks > 1 ? ` × ${data.stacks}` : '';
      const time =
        data.remainingDuration > 0 ? `for ${plural(data.remainingDuration, 'turn')}` : 'while inside';
      const chance = data.chance ? ` (${chanced(data.chance)})` : '';
      return `${words.who(data.targetId)} gains ${words.named('status', data.statusId)}${stacks} from ${words.cause(data)}, ${time}${chance}.`;
    }
    case 'StatusResisted':
      return `${words.named('status', data.statusId)} does not land on ${words.who(data.targetId)} (${whyResisted(data)}).`;
    case 'StatusRemoved':
      return `${words.who(data.targetId)} loses ${words.named('status', data.statusId)}: ${STATUS_ENDINGS[data.reason]}.`;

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
      return `${words.named('zone', data.zoneId)} (${data.zoneInstanceId}) covers ${plural(data.cells.length, 'cell')} at ${formatCell(data.center)} for ${plural(data.remainingDuration, 'round')}.`;
    case 'ZoneEntered':
      return `${words.who(data.targetId)} is inside ${words.named('zone', data.zoneId)}.`;
    case 'ZoneExited':
      return `${words.who(data.targetId)} leaves ${words.named('zone', data.zoneId)}.`;
    case 'ZoneTicked':
      return `${words.named('zone', data.zoneId)} acts on ${words.who(data.targetId)}.`;
    case 'SaveRolled':
      return `${words.who(data.targetId)} struggles with ${words.named('zone', data.zoneId)}: ${d20With(data.roll, data.bonus)} against ${data.needed}, ${data.saved ? 'free' : 'caught'}.`;
    case 'ZoneAged':
      return `${words.named('zone', data.zoneId)} has ${plural(data.remainingDuration, 'round')} left.`;
    case 'ZoneExpired':
      return `${words.named('zone', data.zoneId)} ${ZONE_ENDINGS[data.reason]}.`;

    case 'LootDropped':
      return `${words.who(data.combatantId)} drops ${words.belongings(data)}${lootRolls(data)}.`;
    case 'NothingDropped':
      return `${words.who(data.combatantId)} drops nothing${lootRolls(data)}.`;
    case 'LootCollected':
      return `${words.who(data.combatantId)} collects ${words.belongings(data)}.`;
    case 'LootAbandoned':
      return `Team ${data.teamId} leaves the rest of the loot.`;
    case 'ExperienceAwarded':
      return `${words.who(data.combatantId)} earns ${data.amount} experience.`;
    default:
      return unknownEvent(event);
  }
}

function spawned(words: Wording, { combatant, initiativeRoll = 0 }: EventData<'CombatantSpawned'>): string {
  const { id, teamId, position, health, summonerId, initiativeModifier, traitIds } = combatant;
  const traits = traitIds.map((traitId) => `, ${words.named('trait', traitId)}`).join('');
  const arrival = `at ${formatCell(position)} with ${health} health${traits}`;
  if (summonerId !== null) return `${words.who(summonerId)} summons ${words.who(id)} ${arrival}.`;
  return `${words.who(id)} joins team ${teamId} ${arrival}. Initiative ${d20With(initiativeRoll, initiativeModifier)}.`;
}

function onOther(
  words: Wording,
  { actorId, targetId = actorId }: { actorId: string; targetId?: string | undefined },
): string {
  return targetId === actorId ? '' : ` on ${words.who(targetId)}`;
}

function verdict({ roll, hit, critical }: EventData<'AttackRolled'>): string {
  if (critical) return 'a critical hit';
  if (hit) return 'a hit';
  return roll === 1 ? 'a miss on a natural 1' : 'a miss';
}

function damaged(words: Wording, data: EventData<'DamageDealt'>): string {
  const {
    targetId,
    amount,
    damageType,
    dice,
    factors = [],
    resistance,
    reduction,
    health,
    overkill = 0,
  } = data;
  const working = [
    rolled(dice),
    ...factors.map((factor) => words.factor(factor)),
    ...(resistance === 0 ? [] : [`resistance ${resistance}%`]),
    ...(reduction === 0 ? [] : [`less ${reduction} for armour`]),
  ];
  return `${words.who(targetId)} takes ${amount} ${damageType} damage from ${words.cause(data)}: ${working.join(', ')}. Health ${health + amount - overkill} to ${health}.`;
}

function lootRolls({ rolls }: EventData<'NothingDropped'>): string {
  return rolls.length === 0 ? '' : ` (${rolls.map((roll) => `${roll.id}: ${chanced(roll)}`).join('; ')})`;
}

function whyResisted({ chance, limit }: EventData<'StatusResisted'>): string {
  if (limit !== undefined) return `nobody bears more than ${limit} statuses`;
  return chance ? chanced(chance) : 'it is there already';
}
