// Content and set-ups in words, for the log, for examining and for the viewer.
import { plural } from '@skald/engine/rules';
import type { Effect } from '../abilities/effect-definition';
import type { TacticsState } from '../battle/state';
import type { Condition, Description } from '../conditions/definition';
import type { Feature, TacticsContent } from '../content/content';
import { formatCell } from '../grid/grid';
import type { Objective } from '../objectives/definition';
import { affectedBy } from '../passives/auras';
import type { Modifier } from '../passives/definition';
import type { Moment, Trigger } from '../triggers/definition';
import { combatantNames } from './names';

/** Each with who is at the other end, where the log knows of one, and how to speak of anyone. */
const MOMENTS: Record<Moment, readonly [phrase: string, other?: string]> = {
  'battle-start': ['as the battle starts'],
  'round-start': ['as a round starts'],
  'turn-start': ['as its turn starts'],
  'turn-end': ['as its turn ends'],
  'enemy-turn-end': ['as the turn of {} ends', 'an enemy'],
  hits: ['on hitting {}', 'someone'],
  misses: ['on missing {}', 'someone'],
  'deals-damage': ['on damaging {}', 'someone'],
  defeats: ['on defeating {}', 'someone'],
  'completes-combo': ['on completing a combo'],
  'is-hit': ['on being hit by {}'],
  'is-missed': ['on being missed by {}'],
  'is-damaged': ['on being damaged by {}'],
  'is-defeated': ['on being defeated by {}'],
  'ally-defeated': ['on the defeat of {}', 'an ally'],
  'enemy-leaves-reach': ['as {} leaves its reach', 'an enemy'],
  'enemy-enters-reach': ['as {} enters its reach', 'an enemy'],
};

export function describeMoment(when: Moment, other?: string): string {
  const [phrase, anyone] = MOMENTS[when];
  const name = other ?? anyone;
  return name === undefined ? phrase.replace(' by {}', '') : phrase.replace('{}', () => name);
}

export function describeObjective(state: TacticsState, objective: Objective): string {
  const known = combatantNames(state);
  const names = (ids: readonly string[]): string =>
    ids
      .map(
        (id) =>
          known.get(id) ?? state.reinforcements?.find(({ member }) => member.id === id)?.member.name ?? id,
      )
      .join(' and ');
  switch (objective.type) {
    case 'survive':
      return `survive ${plural(objective.rounds, 'round')}`;
    case 'reach': {
      const { combatantIds, cells } = objective;
      const where =
        cells.length <= 3 ? cells.map(formatCell).join(' or ') : `the ${cells.length} cells of the goal`;
      return `get ${combatantIds ? names(combatantIds) : 'everyone'} to ${where}`;
    }
    case 'defeat':
      return `defeat ${names(objective.combatantIds)}`;
    case 'protect':
      return `protect ${names(objective.combatantIds)}`;
  }
}

/** A line for each of a feature's triggers and passives. */
export function describeFeature(content: TacticsContent, feature: Feature): string[] {
  const { triggers = [], modifiers = [], aura, statusImmunities = [], grantsAbilityIds = [] } = feature;
  const status = (id: string): string => content.statuses.get(id).name;
  return [
    ...triggers.map((trigger) => describeTrigger(content, trigger)),
    ...modifiers.map((modifier) => describeModifier(content, modifier)),
    aura && `${status(aura.statusId)} on ${affectedBy(content, aura)} within ${aura.radius}`,
    statusImmunities.length > 0 && `immune to ${statusImmunities.map(status).join(', ')}`,
    grantsAbilityIds.length > 0 &&
      `knows ${grantsAbilityIds.map((id) => content.abilities.get(id).name).join(', ')}`,
  ].flatMap((line) => (line ? line.charAt(0).toUpperCase() + line.slice(1) : []));
}

function listed(parts: readonly (string | false | undefined)[], separator = ', '): string {
  return parts.filter(Boolean).join(separator);
}

export function describeTrigger(content: TacticsContent, trigger: Trigger): string {
  const { name, when, uses, reaction, range, area, effects } = trigger;
  const terms = listed([
    describeMoment(when) + (range === undefined ? '' : ` of ${range}`) + describeIf(content, trigger.if),
    reaction && 'as a reaction',
    uses && `${uses.times === 1 ? 'once' : `${uses.times} times`} a ${uses.per}`,
    area && `in a ${area.shape.toLowerCase()} of ${area.radius}`,
  ]);
  return `${name === undefined ? '' : `${name}, `}${terms}: ${effects.map((effect) => describeEffect(content, effect)).join('; ')}`;
}

function describeModifier(content: TacticsContent, modifier: Modifier): string {
  const { toHit, toBeHit, extraDamage, damageMultiplier } = modifier;
  const signed = (value: number): string => (value < 0 ? String(value) : `+${value}`);
  const edges = (['advantage', 'disadvantage'] as const).map(
    (edge) =>
      modifier[edge] && `${edge} on ${modifier[edge] === 'own' ? 'its attacks' : 'attacks against it'}`,
  );
  const parts = listed([
    toHit !== undefined && `${signed(toHit)} to hit`,
    toBeHit !== undefined && `${signed(toBeHit)} to be hit`,
    ...edges,
    extraDamage !== undefined && `${extraDamage} more damage`,
    damageMultiplier !== undefined && `damage × ${damageMultiplier}`,
  ]);
  return parts + describeIf(content, modifier.if);
}

export function describeEffect(content: TacticsContent, effect: Effect): string {
  const { save } = effect;
  const isOwn =
    'on' in effect && effect.on === 'self' && !['summon', 'transform', 'use-ability'].includes(effect.type);
  const saved =
    save &&
    ` (save ${listed([String(save.difficulty), save.stat], ' ')}${save.onSuccess === 'half' ? ' for half' : ''})`;
  return `${deedOf(content, effect)}${isOwn ? ' on itself' : ''}${describeIf(content, effect.if)}${saved ?? ''}`;
}

function deedOf({ statuses, zones, abilities, monsters }: TacticsContent, effect: Effect): string {
  switch (effect.type) {
    case 'damage':
      return listed(
        [
          effect.addsWeapon && 'weapon',
          effect.addsWeapon && effect.dice && '+',
          effect.dice,
          effect.damageType,
          'damage',
          effect.drain !== undefined && 'that drains',
        ],
        ' ',
      );
    case 'heal':
      return `${effect.dice} healing`;
    case 'shield':
      return `a shield of ${effect.dice}`;
    case 'apply-status':
      return statuses.get(effect.statusId).name + (effect.chance < 1 ? ` (${percentOf(effect.chance)})` : '');
    case 'remove-status':
      return `an end to ${effect.statusId === undefined ? `every ${effect.category ?? ''}` : statuses.get(effect.statusId).name}`;
    case 'create-zone':
      return zones.get(effect.zoneId).name;
    case 'move-user':
      return 'a leap';
    case 'attack':
      return effect.times === 1 ? 'an attack' : `${effect.times} attacks`;
    case 'use-ability':
      return abilities.get(effect.abilityId).name;
    case 'push':
    case 'pull':
      return `a ${effect.type} of ${plural(effect.cells, 'cell')}`;
    case 'revive':
      return `revival at ${effect.healthPercent}% health`;
    case 'summon':
      return `summons ${effect.count} × ${monsters.get(effect.monsterId).name}`;
    case 'transform':
      return `${effect.on === 'self' ? 'becomes' : 'turns it into'} ${monsters.get(effect.monsterId).name}`;
    case 'change-resource':
      return `${effect.amount > 0 ? '+' : ''}${effect.amount} ${effect.resourceId}`;
    case 'reset-cooldown':
      return `${abilities.get(effect.abilityId).name} made ready`;
  }
}

function describeIf(content: TacticsContent, condition: Condition = {}): string {
  const { within, movedAtLeast, melee, critical, damageType, abilityId, roundAtLeast, chance } = condition;
  const parts = listed(
    [
      ...describeCombatant(content, 'it', condition.self),
      ...describeCombatant(content, 'the target', condition.target),
      within !== undefined && `the target is within ${within}`,
      movedAtLeast !== undefined && `it has moved ${plural(movedAtLeast, 'cell')}`,
      melee !== undefined && `the blow is ${melee ? '' : 'not '}melee`,
      critical !== undefined && `the blow is ${critical ? '' : 'not '}critical`,
      damageType !== undefined && `the damage is ${damageType}`,
      abilityId !== undefined && `the blow is ${content.abilities.find(abilityId)?.name ?? abilityId}`,
      roundAtLeast !== undefined && `it is round ${roundAtLeast} or later`,
    ],
    ' and ',
  );
  return (parts && ` if ${parts}`) + (chance === undefined ? '' : ` (${percentOf(chance)})`);
}

function describeCombatant(
  content: TacticsContent,
  who: string,
  description: Description = {},
): (string | false)[] {
  const { healthAtMost, healthAtLeast, hasStatus, lacksStatus, tag, flanked } = description;
  const status = (id: string): string => content.statuses.find(id)?.name ?? id;
  return [
    healthAtMost !== undefined && `${who} has at most ${healthAtMost}% health`,
    healthAtLeast !== undefined && `${who} has at least ${healthAtLeast}% health`,
    hasStatus !== undefined && `${who} has ${status(hasStatus)}`,
    lacksStatus !== undefined && `${who} lacks ${status(lacksStatus)}`,
    tag !== undefined && `${who} is ${tag}`,
    flanked !== undefined && `${who} is ${flanked ? '' : 'not '}flanked`,
  ];
}

function percentOf(chance: number): string {
  return `${Math.round(chance * 1_000_000) / 10_000}% of the time`;
}
