import { z } from 'zod';
import { placementOf } from '../deployment/placement';
import { moveObstacle } from '../movement/allowed-moves';
import { dutyOf } from '../movement/duty';
import { mobilityOf } from '../movement/mobility';
import type { Move } from '../rules/vocabulary';
import type { Battle } from '../types';
import type { DeployedUnit, Unit } from './state';

export const wargameTargetsSchema = z
  .object({
    placements: z
      .array(
        z.object({
          unitId: z.string(),
          area: z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() }),
          clearance: z.number().describe('It must stand further than this from every enemy'),
          keptAway: z
            .array(z.object({ unitId: z.string(), clearance: z.number() }))
            .describe('The enemies that it must stand further from than that'),
        }),
      )
      .describe('Where each waiting unit may deploy, other units and impassable terrain aside'),
    moves: z
      .array(z.object({ unitId: z.string(), advance: z.number(), rush: z.number(), charge: z.number() }))
      .describe('How many inches each unit that can still move may go'),
  })
  .meta({ id: 'WargameTargets' });
export type WargameTargets = z.infer<typeof wargameTargetsSchema>;

/** `waiting` are the units that can be placed now, and `actors` those that can be activated. */
export function targetsOf(
  battle: Battle,
  waiting: readonly Unit[],
  actors: readonly DeployedUnit[],
): WargameTargets {
  const movers = battle.state.activation?.moved
    ? []
    : actors.filter((unit) => !unit.shaken || dutyOf(battle, unit));
  const allowance = (unit: DeployedUnit, mode: Move): number =>
    moveObstacle(battle, unit, mode) ? 0 : mobilityOf(battle, unit, mode).allowance;
  return {
    placements: waiting.map((unit) => {
      const { area, clearance, keptAway } = placementOf(battle, unit);
      return {
        unitId: unit.id,
        area,
        clearance,
        keptAway: [...keptAway].map(([unitId, inches]) => ({ unitId, clearance: inches })),
      };
    }),
    moves: movers.map((unit) => ({
      unitId: unit.id,
      advance: allowance(unit, 'advance'),
      rush: allowance(unit, 'rush'),
      charge: allowance(unit, 'charge'),
    })),
  };
}
