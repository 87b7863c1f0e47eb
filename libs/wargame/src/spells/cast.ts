import { Refusal } from '@skald/engine/rules';
import { neededFor } from '../attacks/dice-test';
import { inflictHits } from '../attacks/resolve-attack';
import { continueActivation } from '../battle/activation';
import type { CommandOf } from '../battle/commands';
import type { EventData } from '../battle/events';
import { beginActivation } from '../battle/orders';
import { testAfterWounds } from '../morale/morale';
import { modifierOf, noteOf } from '../rules/rule-notes';
import type { Modifier } from '../rules/rule-notes';
import { distanceBetween } from '../table/geometry';
import type { Play } from '../types';
import { give } from '../units/gifts';
import type { Stake } from './casters';
import { judgeCasting, tenureOf } from './judge-cast';
import type { Casting } from './judge-cast';
import { giftOf } from './spell';
import { spellAsWeapon } from './spellbook';

export function cast(play: Play, command: CommandOf<'cast'>): Refusal | undefined {
  const casting = judgeCasting(play, command);
  if (casting instanceof Refusal) return casting;
  const { caster, power, spell, source } = casting;
  const { unitId, targetId, moreTargetIds } = command;

  beginActivation(play, caster);
  spend(play, casting.cost > 0 ? [{ unit: caster, tokens: casting.cost }] : [], 'cast');
  const modifiers: Modifier[] = [
    ...(source.rule ? [modifierOf(source.rule)] : []),
    { source: 'boost', value: spend(play, casting.boosts, 'boost') },
    { source: 'resisted', value: -spend(play, casting.resists, 'resist') },
  ].filter(({ value }) => value !== 0);
  const needed = neededFor({ value: power.needs, modifiers, rerolls: [] });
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
      rules: [noteOf(power)],
    },
  });
  if (success) takeEffect(play, casting);
  continueActivation(play, caster);
  return undefined;
}

/** Returns the tokens in all. */
function spend(play: Play, stakes: readonly Stake[], purpose: EventData<'TokensSpent'>['purpose']): number {
  for (const { unit, tokens } of stakes) {
    play.emit({ type: 'TokensSpent', data: { unitId: unit.id, tokens, purpose } });
  }
  return stakes.reduce((total, { tokens }) => total + tokens, 0);
}

function takeEffect(play: Play, { caster, spell, targets, model, source }: Casting): void {
  const { hits, rollsFaces } = spell;
  const gift = giftOf(spell);
  for (const [index, target] of targets.entries()) {
    if (gift !== undefined) give(play, target, gift, tenureOf(play, spell));
    if (hits === undefined) continue;
    const { taken } = inflictHits(
      play,
      { attacker: caster, target },
      {
        source: spellAsWeapon(spell, play.content.rulebook),
        hits,
        rollsFaces,
        model: index === 0 ? model : undefined,
        phase: 'spell',
        distance: distanceBetween(source.unit.position, target.position),
      },
    );
    testAfterWounds(play, target, taken, 'spell');
  }
}
