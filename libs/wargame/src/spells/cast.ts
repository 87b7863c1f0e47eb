import { Refusal } from '@skald/engine/rules';
import { neededFor } from '../attacks/dice-test';
import type { Infliction } from '../attacks/infliction';
import { inflictHits } from '../attacks/resolve-attack';
import { beginActivation, continueActivation } from '../battle/activation';
import type { CommandOf } from '../battle/commands';
import type { EventData } from '../battle/events';
import type { DeployedUnit } from '../battle/state';
import { testAfterWounds } from '../morale/morale';
import { modifierOf, noteOf } from '../rules/rule-notes';
import type { Modifier } from '../rules/rule-notes';
import { distanceBetween } from '../table/geometry';
import type { Battle, Play } from '../types';
import { give } from '../units/gifts';
import { tokensOf } from './casters';
import type { Stake } from './casters';
import { judgeCasting, tenureOfSpell } from './judge-cast';
import type { Casting } from './judge-cast';
import { giftOf } from './spell';
import { spellAsWeapon } from './spellbook';

export function cast(play: Play, command: CommandOf<'cast'>): Refusal | undefined {
  const casting = judgeCasting(play, command);
  if (casting instanceof Refusal) return casting;
  const { caster, casterRule, spell } = casting;
  const { unitId, targetId, moreTargetIds } = command;

  beginActivation(play, caster);
  spend(play, casting.cost > 0 ? [{ unit: caster, tokens: casting.cost }] : [], 'cast');
  spend(play, casting.boosts, 'boost');
  spend(play, casting.resists, 'resist');
  const { modifiers, needed } = testOf(casting);
  const roll = play.dice.roll(6);
  const success = roll >= needed;
  play.emit({
    type: 'SpellCast',
    data: {
      unitId,
      targetId,
      ...(moreTargetIds && { moreTargetIds }),
      spellId: spell.id,
      name: spell.name,
      roll,
      needed,
      ...(modifiers.length > 0 && { modifiers }),
      success,
      rules: [noteOf(casterRule)],
    },
  });
  if (success) takeEffect(play, casting);
  continueActivation(play, caster);
  return undefined;
}

/** The least face that casts the spell, and what has changed it. */
export function testOf({ casterRule, source, boosts, resists }: Casting): {
  needed: number;
  modifiers: Modifier[];
} {
  const modifiers: Modifier[] = [
    ...(source.rule ? [modifierOf(source.rule)] : []),
    { source: 'boost', value: tokensOf(boosts) },
    { source: 'resisted', value: -tokensOf(resists) },
  ].filter(({ value }) => value !== 0);
  return { needed: neededFor({ value: casterRule.needs, modifiers, rerolls: [] }), modifiers };
}

/** What a spell of hits does to one of its targets. */
export function hitsOfSpell(
  { content }: Battle,
  casting: Casting,
  target: DeployedUnit,
): Infliction | undefined {
  const { spell, targets, model, source } = casting;
  const { hits, rollsFaces } = spell;
  if (hits === undefined) return undefined;
  return {
    source: spellAsWeapon(spell, content.rulebook),
    hits,
    rollsFaces,
    model: target === targets[0] ? model : undefined,
    phase: 'spell',
    distance: distanceBetween(source.unit.position, target.position),
  };
}

function spend(play: Play, stakes: readonly Stake[], purpose: EventData<'TokensSpent'>['purpose']): void {
  for (const { unit, tokens } of stakes) {
    play.emit({ type: 'TokensSpent', data: { unitId: unit.id, tokens, purpose } });
  }
}

function takeEffect(play: Play, casting: Casting): void {
  const { caster, spell, targets } = casting;
  const gift = giftOf(spell);
  for (const target of targets) {
    if (gift !== undefined) give(play, target, gift, tenureOfSpell(play, spell));
    const hits = hitsOfSpell(play, casting, target);
    if (!hits) continue;
    const { taken } = inflictHits(play, { attacker: caster, target }, hits);
    testAfterWounds(play, target, taken, 'spell');
  }
}
