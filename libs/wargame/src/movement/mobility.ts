import type { EventData } from '../battle/events';
import type { Unit } from '../battle/state';
import { lengthened, totalOf } from '../rules/traits';
import type { Effect, Traits } from '../rules/traits';
import type { Move, Phase } from '../rules/vocabulary';
import type { Battle } from '../types';
import { fighterOf, traitsOf, unitTraits } from '../units/fighter';

const DISTANCES: Readonly<Record<Move, number>> = { advance: 6, rush: 12, charge: 12 };

/** How a unit makes one kind of move. */
export interface Mobility {
  readonly mode: Exclude<EventData<'UnitMoved'>['mode'], 'hold'>;
  /** In inches. */
  readonly allowance: number;
  readonly modifiers: readonly Effect[];
  readonly terrainRules: readonly Effect[];
  readonly passesOverUnits: Effect | undefined;
  readonly isBlockedByFriends: boolean;
  readonly forbiddenBy: Effect | undefined;
}

type Reach = Pick<Mobility, 'allowance' | 'modifiers' | 'forbiddenBy'>;

/** A charge's depends on its `target` too. */
export function mobilityOf(battle: Battle, unit: Unit, mode: Move, target?: Unit): Mobility {
  const { state, content } = battle;
  const traits = unitTraits(fighterOf(state, content, unit, target));
  const { allowance, modifiers, forbiddenBy } = reachOf(traits, mode, target && traitsOf(battle, target));
  const most = unit.transportId === null ? Infinity : content.rulebook.core.transportReach;
  return mobilityWith(battle, traits, mode, { allowance: Math.min(allowance, most), modifiers, forbiddenBy });
}

/** How far a unit's rules, and those of a unit that it charges, let it go. */
export function reachOf(traits: Traits, mode: Move, target?: Traits): Reach {
  const effectsOf = (of: Traits | undefined, affects: Effect['affects']): Effect[] =>
    (of?.in(phaseOf(mode)) ?? []).filter(
      (effect) =>
        effect.step === 'move' && effect.affects === affects && (effect.when.moves?.includes(mode) ?? true),
    );
  const own = effectsOf(traits, 'self');
  const modifiers = own.filter(({ kind }) => kind === 'modifier' || kind === 'waive');
  const limited = [...modifiers.filter(({ least }) => least > 0), ...effectsOf(target, 'enemy')];
  const unlimited = modifiers.filter(({ least }) => least === 0);
  const forbiddenBy = own.find(({ kind }) => kind === 'forbid');
  return {
    allowance: forbiddenBy ? 0 : lengthened(Math.max(0, DISTANCES[mode] + totalOf(unlimited)), limited),
    modifiers: [...unlimited, ...limited],
    forbiddenBy,
  };
}

/** For a move that is no action, and goes no further for the unit's speed. */
export function shortMobility(
  battle: Battle,
  unit: Unit,
  mode: Mobility['mode'],
  allowance: number,
  rule?: Effect,
): Mobility {
  const reach = { allowance, modifiers: rule ? [rule] : [], forbiddenBy: undefined };
  return mobilityWith(battle, traitsOf(battle, unit), mode, reach);
}

/** How the unit falls back after a melee, if a rule makes it. */
export function fallBackMobility(battle: Battle, unit: Unit): Mobility | undefined {
  const rule = traitsOf(battle, unit).best('melee', 'fall-back');
  return rule && shortMobility(battle, unit, 'fall-back', rule.value, rule);
}

/** The move that a rule offers the unit after an attack, unless it has made one this round or is Shaken. */
export function extraMobility(battle: Battle, unit: Unit, after: 'shooting' | 'melee'): Mobility | undefined {
  if (unit.shaken || unit.extraMoveIn === battle.state.round) return undefined;
  const rule = traitsOf(battle, unit).best(after, 'extra-move');
  return rule && shortMobility(battle, unit, 'extra', rule.value, rule);
}

export function phaseOf(mode: Mobility['mode']): Phase {
  return mode === 'charge' ? 'charge' : 'movement';
}

function mobilityWith(
  { content }: Battle,
  traits: Traits,
  mode: Mobility['mode'],
  { allowance, modifiers, forbiddenBy }: Reach,
): Mobility {
  const phase = phaseOf(mode);
  return {
    mode,
    allowance,
    modifiers,
    terrainRules: traits.all(phase, 'move', 'ignore-terrain'),
    passesOverUnits: traits.best(phase, 'pass-over-units'),
    isBlockedByFriends: content.rulebook.core.friendsBlockMoves,
    forbiddenBy,
  };
}
