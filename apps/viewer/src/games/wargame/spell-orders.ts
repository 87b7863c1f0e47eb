import type { Action, Unit } from '@skald/client';
import { spellSummaries } from '@skald/wargame';
import type { Battle, SpellSummary } from '@skald/wargame';
import { counted, listed, sentence } from '../../shell/wording';
import type { Choice, Order } from '../game';
import { reasonOf } from './refusals';
import { nameOfUnit } from './units';

type Cast = Extract<Action<'wargame'>, { type: 'cast' }>;

/** One for each spell that the unit knows, whether or not it can try it now. */
export function spellOrders(battle: Battle, unit: Unit): Order<'wargame'>[] {
  return spellSummaries(battle, unit).map((summary) => {
    const { spell, cost, casts, mostBoost, refusal } = summary;
    const { name, range, targets = 1 } = spell;
    return {
      label: `Cast ${name}`,
      actorId: unit.id,
      kind: 'aimed',
      choices: casts.map((command) => choiceOf(battle, command, mostBoost)),
      cost: cost > 0 ? counted(cost, 'token') : undefined,
      facts: [
        ...(cost > 0 ? [] : ['1 spell']),
        `Range ${range}"`,
        ...(targets > 1 ? [`Up to ${targets} units`] : []),
      ],
      text: textOf(summary),
      unavailable: refusal && reasonOf(battle.state, refusal),
    };
  });
}

function choiceOf({ state }: Battle, command: Cast, mostBoost: number): Choice<'wargame'> {
  const { targetId, moreTargetIds = [] } = command;
  const usual = { label: 'No boost', command };
  const boosted = Array.from({ length: mostBoost }, (_, index) => ({
    label: `Boost +${index + 1}`,
    command: { ...command, boost: index + 1 },
  }));
  return {
    label: listed([targetId, ...moreTargetIds].map((id) => nameOfUnit(state, id))),
    command,
    targetId,
    options: mostBoost > 0 ? { label: 'Boost', all: [usual, ...boosted], usual } : undefined,
  };
}

function textOf({ spell, giftText }: SpellSummary): string {
  const { description, hits, rules = [], picksModel, grants, hinders, marks } = spell;
  const sentences = [
    description,
    hits !== undefined &&
      `${picksModel ? 'one model of an enemy' : 'an enemy'} takes ${counted(hits, 'hit')}` +
        (rules.length > 0 ? ` with ${listed(rules)}` : ''),
    grants && `a friend gains ${grants}`,
    hinders && `an enemy gains ${hinders}`,
    marks && `the next attack on an enemy has ${marks}`,
    giftText,
  ];
  return sentences.flatMap((text) => (text ? sentence(text) : [])).join(' ');
}
