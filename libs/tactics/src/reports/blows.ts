// The working of rolls to hit and of damage. Events hold the sums, and what those are made of is read from the state.
import { formatRoll } from '@skald/engine/rules';
import type { Effect, EffectOf } from '../abilities/effect-definition';
import { plainAttackOf } from '../abilities/repertoire';
import type { EventData } from '../battle/events';
import type { Board } from '../battle/board';
import { combatantOf, findCombatant } from '../battle/roster';
import type { Combatant } from '../battle/state';
import { bonusParts } from '../damage/attack-roll';
import type { Damage } from '../damage/damage';
import { damageDiceOf, weaponBonusParts, weaponDiceOf } from '../damage/weapon';
import { d20With } from './wording';
import type { Addend, Wording } from './wording';

export function attacked(words: Wording, data: EventData<'AttackRolled'>): string {
  const { actorId, targetId, roll, needed, edge, edges = [], rolls = [], modifiers = [], cover } = data;
  const { state, content } = words.board;
  const { finesse, attack, toHit } = bonusParts(content, combatantOf(state, actorId));
  const sum = d20With(roll, [
    [finesse, 'Finesse'],
    [attack, 'Attack'],
    [toHit, 'to hit'],
    ...modifiers.map(({ source, sourceId, value }): Addend => [value, words.named(source, sourceId)]),
  ]);
  const givers = [...new Set(edges.map(({ source, sourceId }) => words.named(source, sourceId)))].join(', ');
  const manner = edge
    ? ` with ${edge} (${givers}; ${rolls.join(' and ')})`
    : givers && ` with advantage and disadvantage, which cancel (${givers})`;
  const against = cover === undefined ? needed : `${needed} (${cover} for cover)`;
  return `${words.who(actorId)} attacks ${words.who(targetId)}${manner}: ${sum} against ${against}, ${verdict(data)}.`;
}

function verdict({ roll, hit, critical }: EventData<'AttackRolled'>): string {
  if (critical) return 'a critical hit';
  if (hit) return 'a hit';
  return roll === 1 ? 'a miss on a natural 1' : 'a miss';
}

export function damaged(words: Wording, data: Damage): string {
  const {
    targetId,
    amount,
    damageType,
    factors = [],
    resistance,
    reduction,
    absorbed,
    health,
    overkill = 0,
  } = data;
  const parts = partsOf(words, data);
  const working = [
    formatRoll(data.dice) + (parts.length > 0 ? ` (${parts.join(', ')})` : ''),
    ...factors.map((factor) => words.factor(factor)),
    ...(resistance === 0 ? [] : [resisted(resistance)]),
    ...(reduction === 0 ? [] : [`less ${reduction} for armour`]),
    ...(absorbed === undefined ? [] : [`less ${absorbed} for the shield`]),
  ];
  return `${words.who(targetId)} takes ${amount} ${damageType} damage from ${words.cause(data)}: ${working.join(', ')}. Health ${health + amount - overkill} to ${health}.`;
}

function resisted(percent: number): string {
  if (percent === 100) return 'immune';
  return `${percent > 0 ? 'resistant' : 'vulnerable'} (× ${(100 - percent) / 100})`;
}

/** What the dice are made of, where that is more than an effect's own. */
function partsOf(words: Wording, data: Damage): string[] {
  const { state, content } = words.board;
  const { extraDamage = [], dice } = data;
  const extras = extraDamage.map(
    ({ source, sourceId, value }) => `${words.named(source, sourceId)} ${value}`,
  );
  const dealer = findCombatant(state, data.actorId);
  if (!dealer) return extras;
  const gives = (effect: EffectOf<'damage'>, isCritical: boolean): boolean =>
    damageDiceOf(content, dealer, effect, isCritical, extraDamage).notation === dice.notation;
  const effect = effectsBehind(words.board, dealer, data)
    .filter((one) => one.type === 'damage')
    .find((one) => gives(one, false) || gives(one, true));
  if (!effect) return extras;

  const doubled = gives(effect, false) ? [] : ['dice doubled'];
  if (!effect.addsWeapon) return [...extras, ...doubled];
  const { weapon } = dealer.equipment;
  const { might, attack } = weaponBonusParts(content, dealer);
  const signed = (name: string, bonus: number): string[] =>
    bonus === 0 ? [] : [`${name} ${bonus > 0 ? '+' : ''}${bonus}`];
  const held =
    weapon === undefined ? (dealer.kind === 'hero' ? 'unarmed' : 'its own') : words.named('item', weapon);
  return [
    `${held} ${weaponDiceOf(content, dealer).notation}`,
    ...(effect.dice === undefined ? [] : [`${words.cause(data)} ${effect.dice}`]),
    ...signed('Might', might),
    ...signed('Attack', attack),
    ...extras,
    ...doubled,
  ];
}

function effectsBehind(
  { content }: Board,
  dealer: Combatant,
  { source, sourceId = '' }: Damage,
): readonly Effect[] {
  if (source === 'attack') return plainAttackOf(content, dealer).effects;
  if (source === 'ability') return content.abilities.find(sourceId)?.effects ?? [];
  if (source === 'combo' || source === 'zone' || source === 'setup') return [];
  const triggered = content.features[source].get(sourceId)?.triggers?.flatMap(({ effects }) => effects) ?? [];
  return source === 'item'
    ? [...(content.items.find(sourceId)?.use?.effects ?? []), ...triggered]
    : triggered;
}
