import type { Fight } from '../battle/fight';
import type { Combatant } from '../battle/state';

/** A move or a leap meets what its team could not see: a combatant, or else a zone. */
export function collide(fight: Fight, mover: Combatant, obstacle: Combatant | undefined, cost: number): void {
  const what = obstacle
    ? ({ obstacle: 'combatant', obstacleId: obstacle.id } as const)
    : ({ obstacle: 'zone' } as const);
  fight.emit({ type: 'CombatantCollided', data: { combatantId: mover.id, ...what, cost } });
}
