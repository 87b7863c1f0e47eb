import { mayGoWith } from '../battle/state';
import type { DeployedUnit, Unit } from '../battle/state';
import { refuse } from '../refusals';
import type { Obstacle } from '../refusals';
import type { Effect } from '../rules/traits';
import type { Move } from '../rules/vocabulary';
import type { Battle } from '../types';
import { traitsOf } from '../units/fighter';
import { dutyObstacle } from './duty';
import { reachOf } from './mobility';

// Which actions a unit may take, wherever it would go with them.

export function moveObstacle(battle: Battle, unit: DeployedUnit, mode: Move | 'hold'): Obstacle | undefined {
  const rule = mode === 'hold' ? undefined : reachOf(traitsOf(battle, unit), mode).forbiddenBy;
  if (rule) return () => refuse('action-forbidden', `${rule.rule} does not let ${unit.id} ${mode}`);
  if (!mayGoWith(battle.state, mode)) {
    const moves = battle.state.activation?.moves?.join(' or ');
    return () =>
      refuse('action-forbidden', `after the power that it has used, ${unit.id} may only ${moves ?? ''}`);
  }
  return mode === 'advance' ? undefined : dutyObstacle(battle, unit);
}

/** Whether the unit has rushed, or has used a power that goes only with a rush. */
export function isRushing({ state: { activation } }: Battle): boolean {
  return activation?.mode ? activation.mode === 'rush' : activation?.moves?.includes('advance') === false;
}

export function shootsAfterRush(battle: Battle, unit: Unit): Effect | undefined {
  return traitsOf(battle, unit).best('movement', 'shoot-after');
}
