import type { WargameCommand } from '../battle/commands';
import { spellOffers } from '../battle/offers';
import type { DeployedUnit } from '../battle/state';
import { costOf } from '../spells/judge-cast';
import type { Spell } from '../spells/spell';
import { spellAsWeapon } from '../spells/spellbook';
import type { Battle } from '../types';
import { inflictedWounds } from './appraisal';

/** What giving a rule is taken to be worth, in wounds. */
const BOON = 0.2;
/** More could not make a spell that works on 4+ any surer. */
const MOST_BOOST = 2;

/** The spell that should deal the most wounds, else a rule for the nearest units that it can still matter to. */
export function bestSpell(battle: Battle, unit: DeployedUnit): WargameCommand | undefined {
  const { state } = battle;
  let best: WargameCommand | undefined;
  let highest = 0;
  for (const { spell, casterRule, targets } of spellOffers(battle, unit)) {
    const ranked = targets
      .map((offer) => ({ ...offer, worth: worthOf(battle, spell, offer.target) }))
      .sort((a, b) => b.worth - a.worth);
    const [first, ...others] = ranked
      .filter(({ source }) => source === ranked[0]?.source)
      .slice(0, spell.targets ?? 1);
    const worth = others.reduce((total, other) => total + other.worth, first?.worth ?? 0);
    if (!first || worth <= highest) continue;
    // Tokens that the unit could not keep are better spent.
    const cost = costOf(casterRule, spell);
    const spare =
      cost > 0 && (state.round === state.rounds || casterRule.keeps <= casterRule.value)
        ? unit.tokens - cost
        : 0;
    highest = worth;
    best = {
      type: 'cast',
      unitId: unit.id,
      spellId: spell.id,
      targetId: first.target.id,
      ...(others.length > 0 && { moreTargetIds: others.map(({ target }) => target.id) }),
      ...(spare > 0 && { boost: Math.min(spare, MOST_BOOST) }),
    };
  }
  return best;
}

function worthOf(battle: Battle, spell: Spell, target: DeployedUnit): number {
  const { hits } = spell;
  if (hits === undefined) return target.activated ? BOON / 2 : BOON;
  const source = spellAsWeapon(spell, battle.content.rulebook);
  return inflictedWounds(battle, { source, hits, phase: 'spell', distance: undefined }, target);
}
