import type { Unit } from '../battle/state';
import { totalOf } from '../rules/traits';
import type { Effect } from '../rules/traits';
import type { Move } from '../rules/vocabulary';
import type { Battle } from '../types';
import { fighterOf, unitTraits } from '../units/fighter';

const DISTANCES: Readonly<Record<Move, number>> = { advance: 6, rush: 12, charge: 12 };

/** How a unit makes one kind of move. */
export interface Mobility {
  readonly mode: Move | 'fall-back';
  /** In inches. */
  readonly allowance: number;
  readonly modifiers: readonly Effect[];
  readonly terrainRules: readonly Effect[];
  readonly passesOverUnits: Effect | undefined;
}

export function mobilityOf({ state, content }: Battle, unit: Unit, mode: Move): Mobility {
  const traits = unitTraits(fighterOf(state, content, unit));
  const phase = mode === 'charge' ? 'charge' : 'movement';
  const modifiers = traits
    .all(phase, 'move', 'modifier')
    .filter(({ when }) => when.moves?.includes(mode) ?? true);
  return {
    mode,
    allowance: Math.max(0, DISTANCES[mode] + totalOf(modifiers)),
    modifiers,
    terrainRules: traits.all(phase, 'move', 'ignore-terrain'),
    passesOverUnits: traits.best(phase, 'pass-over-units'),
  };
}

/** How the unit falls back after a melee, if a rule lets it. */
export function fallBackMobility(battle: Battle, unit: Unit): Mobility | undefined {
  const rule = unitTraits(fighterOf(battle.state, battle.content, unit)).best('melee', 'fall-back');
  return (
    rule && {
      ...mobilityOf(battle, unit, 'advance'),
      mode: 'fall-back',
      allowance: rule.value,
      modifiers: [rule],
    }
  );
}
