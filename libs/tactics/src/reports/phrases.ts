// The sentences, and parts of sentences, that take more than a line.
import { compareText, formatRoll, plural } from '@skald/engine/rules';
import type { DiceRoll } from '@skald/engine/rules';
import type { EventData } from '../battle/events';
import { combatantOf } from '../battle/roster';
import { NOBODY } from '../battle/state';
import { formatCell } from '../grid/grid';
import { combatantNames } from './names';
import { describeMoment, describeObjective } from './rule-text';
import { chanced, d20With } from './wording';
import type { Wording } from './wording';

export function spawned(
  words: Wording,
  { combatant, initiativeRoll = 0 }: EventData<'CombatantSpawned'>,
): string {
  const { id, teamId, position, health, summonerId, initiativeModifier, traitIds } = combatant;
  const traits = traitIds.map((traitId) => `, ${words.named('trait', traitId)}`).join('');
  const arrival = `at ${formatCell(position)} with ${health} health${traits}`;
  if (summonerId !== null) return `${words.who(summonerId)} summons ${words.who(id)} ${arrival}.`;
  return `${words.who(id)} joins team ${teamId} ${arrival}. Initiative ${d20With(initiativeRoll, [[initiativeModifier, combatant.kind === 'hero' && initiativeModifier === combatant.finesse ? 'Finesse' : '']])}.`;
}

export function moved(
  words: Wording,
  { actorId, path, cost, manner, byId }: EventData<'CombatantMoved'>,
): string {
  const [who, to] = [words.who(actorId), path.slice(-1).map(formatCell).join('')];
  if (manner === 'push' || manner === 'pull') {
    return `${who} is ${manner === 'pull' ? 'pulled' : 'pushed'} to ${to} by ${words.who(byId ?? NOBODY)}.`;
  }
  if (manner) return `${who} ${manner === 'leap' ? 'leaps' : 'steps back'} to ${to}.`;
  return `${who} moves to ${to}, spending ${cost} movement.`;
}

/** An audience is not told who else sees. */
export function sightChange(change: 'comes into' | 'goes out of', by: readonly string[] | undefined): string {
  return `${change} ${by ? `the sight of ${by.join(' and ')}` : 'sight'}`;
}

export function zoneSighted(words: Wording, { zone, sights }: EventData<'ZoneSighted'>): string {
  const name = `${words.named('zone', zone.zoneId)} (${zone.id})`;
  if (!sights) {
    return zone.cells.length > 0
      ? `${name} has ${plural(zone.cells.length, 'cell')} in sight.`
      : `${name} goes out of sight.`;
  }
  const counts = Object.entries(sights).map(
    ([audience, marks]) => `${marks.replaceAll('0', '').length} by ${audience}`,
  );
  return `Of the cells of ${name}, these many are seen: ${counts.sort(compareText).join(', ')}.`;
}

/** The statuses are still there, since they end after the turn does. */
export function lostTurn(words: Wording, actorId: string): string {
  const { state, content } = words.board;
  const names = combatantOf(state, actorId)
    .statuses.map(({ statusId }) => content.statuses.get(statusId))
    .filter(({ preventsActions, preventsMovement }) => preventsActions || preventsMovement)
    .map(({ name }) => name);
  return names.length > 0 ? `loses the turn to ${names.join(' and ')}` : 'loses the turn';
}

export function fired(
  words: Wording,
  { actorId, source, sourceId, index, when, targetId, reaction }: EventData<'TriggerFired'>,
): string {
  const feature = words.board.content.features[source].get(sourceId);
  const name =
    feature?.triggers?.[index]?.name ??
    (source === 'class' || source === 'monster' ? 'trigger' : feature?.name);
  const other = targetId === undefined ? undefined : words.who(targetId);
  return `${words.who(actorId)}'s ${name ?? sourceId} fires${reaction ? ' as a reaction' : ''} ${describeMoment(when, other)}.`;
}

export function objectiveAt(words: Wording, index: number): string {
  const { state } = words.board;
  const objective = state.objectives?.[index]?.objective;
  return objective ? `: ${describeObjective(state, objective)}` : '';
}

export function amountRolled({ dice, halved }: { dice: DiceRoll; halved?: true | undefined }): string {
  return formatRoll(dice) + (halved ? ', halved' : '');
}

export function onOther(
  words: Wording,
  { actorId, targetId = actorId }: { actorId: string; targetId?: string | undefined },
): string {
  return targetId === actorId ? '' : ` on ${words.who(targetId)}`;
}

export function lootRolls(words: Wording, { rolls }: EventData<'NothingDropped'>): string {
  const tried = rolls.map((roll) => `${words.loot(roll.id)}: ${chanced(roll)}`);
  return tried.length === 0 ? '' : ` (${tried.join('; ')})`;
}

export function whyResisted({ chance, limit, immune }: EventData<'StatusResisted'>): string {
  if (immune) return 'immune';
  if (limit !== undefined) return `nobody bears more than ${limit} statuses`;
  return chance ? chanced(chance) : 'it is there already';
}

export function transformed(
  words: Wording,
  { combatantId, formerName, form }: EventData<'CombatantTransformed'>,
): string {
  const { combatants, fog } = words.board.state;
  const before = combatants.map(({ id, name }) => ({ id, name: id === combatantId ? formerName : name }));
  const formerly = combatantNames({ combatants: before, fog }).get(combatantId) ?? formerName;
  const change =
    formerName === form.name
      ? `${words.who(combatantId)} becomes ${words.named('monster', form.monsterId ?? '')}`
      : `${formerly} becomes ${words.who(combatantId)}`;
  return `${change}, with ${form.health} of ${form.maxHealth} health.`;
}
