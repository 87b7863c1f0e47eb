import { costTo } from '../abilities/repertoire';
import type { TacticsCommand } from '../battle/commands';
import { areAllies, isBelowHalfHealth } from '../battle/roster';
import { comboWorth, isSpokenFor } from './combo-worth';
import { leapsOf } from './escape';
import { byWorth, optionsOf, pursue } from './options';
import type { Option } from './options';
import type { Situation } from './situation';

/** What a point of a resource is worth while there is plenty, and when it is the last. */
const PRICE = { plenty: 0.05, scarce: 0.3 };
/** Items are gone for good, though a cure is of no use but against its ill. */
const ITEM_PRICE = 3;
/** For walking up to an enemy when it does better from afar. */
const CLOSING_PRICE = 4;
/** What is left of a blow's worth when an ally's combo is about to finish its target anyway. */
const POACHING = 0.7;
/** Less than this is not worth an action that could be spent on guard. Any attack is, or a fight of the feeble would never end. */
const WORTH_AN_ACTION = 1.5;
/** More than this is done for an ally before walking on. */
const WORTH_A_HALT = 10;

export function heroAction(situation: Situation): TacticsCommand | undefined {
  const { actor, enemies } = situation;
  const options = [...optionsOf(situation), ...leapsOf(situation)]
    .map((option) => ({ ...option, worth: netWorth(situation, option) }))
    .filter(
      ({ command, worth, footing }) =>
        worth > 0 && worth + Math.min(0, footing) > (command.type === 'attack' ? 0 : WORTH_AN_ACTION),
    )
    .sort(byWorth);
  // Out of everyone's reach, a hero walks first, and sees to itself and its allies with the action left over.
  const isEngaged = options.some(
    ({ subject, worth }) => worth > WORTH_A_HALT || !areAllies(subject, actor) || isBelowHalfHealth(subject),
  );
  const approach = isEngaged ? undefined : situation.closeIn();
  return (
    approach ??
    pursue(situation, options) ??
    (enemies.length > 0 ? { type: 'defend', actorId: actor.id } : undefined)
  );
}

function netWorth(situation: Situation, option: Option): number {
  const { actor, footing } = situation;
  const { command, action, subject, stop } = option;
  const heals = action.effects.some(({ type }) => type === 'heal');
  if (command.type === 'use-item' && heals && !isBelowHalfHealth(subject)) return 0;
  const closing =
    footing.keepsAway && stop.previous && action.range === 1 && subject !== actor ? CLOSING_PRICE : 0;
  const worth = option.worth * (isSpokenFor(situation, subject) ? POACHING : 1);
  return worth + comboWorth(situation, option) - priceOf(situation, option) - closing;
}

function priceOf({ content, actor }: Situation, { command, action }: Option): number {
  if (command.type === 'attack') return 0;
  if (command.type === 'use-item') {
    return action.effects.every(({ type }) => type === 'remove-status') ? 0 : ITEM_PRICE;
  }
  const ability = content.abilities.find(command.abilityId);
  const cost = ability && costTo(actor, ability);
  const pool = actor.resources.find(({ resourceId }) => resourceId === cost?.resourceId);
  if (!cost || !pool) return 0;
  const scarcity = 1 - (pool.current - cost.amount) / pool.max;
  return cost.amount * (PRICE.plenty + (PRICE.scarce - PRICE.plenty) * scarcity * scarcity);
}
