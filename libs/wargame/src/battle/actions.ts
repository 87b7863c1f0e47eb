import type { LegalActions } from '@skald/engine/rules';
import { z } from 'zod';
import { usableWeapons } from '../attacks/weapon-choice';
import { placementOf } from '../deployment/deploy';
import { freeSpot } from '../deployment/free-spot';
import { chargeRoute } from '../melee/charge-route';
import { approach } from '../movement/approach';
import { mobilityOf } from '../movement/mobility';
import { isRoute } from '../movement/route';
import type { WargameContent } from '../rules/content';
import { nextCasting, spellObstacle } from '../spells/cast';
import { spellsOf } from '../spells/spellbook';
import { distanceBetween } from '../table/geometry';
import { hasLineOfSight } from '../table/sight';
import type { Point } from '../table/table';
import type { Battle } from '../types';
import { fighterOf } from '../units/fighter';
import type { WargameCommand } from './commands';
import { enemiesOf, isDeployed, teamById, unitsToPlay } from './state';
import type { DeployedUnit, Unit, WargameState } from './state';

export const wargameTargetsSchema = z
  .object({
    placements: z
      .array(
        z.object({
          unitId: z.string(),
          area: z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() }),
          clearance: z.number().describe('It must stand further than this from every enemy'),
        }),
      )
      .describe('Where each waiting unit may deploy, other units and impassable terrain aside'),
    moves: z
      .array(z.object({ unitId: z.string(), advance: z.number(), rush: z.number(), charge: z.number() }))
      .describe('How many inches each unit that can still move may go'),
  })
  .meta({ id: 'WargameTargets' });
export type WargameTargets = z.infer<typeof wargameTargetsSchema>;

/** For each unit. Large armies share a total, since a charge into a crowd takes a long search. */
const MOST_TARGETS = 12;
const MOST_TARGETS_IN_ALL = 300;
const MOST_GOALS = 3;
const COMPASS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
] as const;

export function actions(state: WargameState, content: WargameContent): LegalActions<WargameCommand> {
  if (state.status !== 'active') return { actions: [] };
  const battle = { state, content };
  const units = unitsToPlay(state);
  const isPlacing = state.phase !== 'activation';
  const movers = isPlacing || state.activation?.moved ? [] : units.filter(({ shaken }) => !shaken);
  const breadth = Math.min(MOST_TARGETS, Math.ceil(MOST_TARGETS_IN_ALL / units.length));
  const targets: WargameTargets = {
    placements: (isPlacing ? units : []).map((unit) => {
      const { area, clearance } = placementOf(battle, unit);
      return { unitId: unit.id, area, clearance };
    }),
    moves: movers.map((unit) => ({
      unitId: unit.id,
      advance: mobilityOf(battle, unit, 'advance').allowance,
      rush: mobilityOf(battle, unit, 'rush').allowance,
      charge: mobilityOf(battle, unit, 'charge').allowance,
    })),
  };
  return {
    actions: [
      ...units.flatMap((unit) =>
        isDeployed(unit) ? activations(battle, unit, breadth) : placements(battle, unit),
      ),
      ...state.teams.map(({ id }): WargameCommand => ({ type: 'concede', teamId: id })),
    ],
    targets,
  };
}

export function nearestFirst<Placed extends { position: Point }>(
  from: Point,
  all: readonly Placed[],
): Placed[] {
  return all
    .map((placed) => ({ placed, distance: distanceBetween(from, placed.position) }))
    .sort((a, b) => a.distance - b.distance)
    .map(({ placed }) => placed);
}

/** The spells that a unit can try now, each with its nearest targets. */
export function castings(battle: Battle, unit: DeployedUnit): Extract<WargameCommand, { type: 'cast' }>[] {
  const { state, content } = battle;
  if (!nextCasting(battle, unit)) return [];
  const near = nearestFirst(unit.position, state.units.filter(isDeployed));
  return spellsOf(teamById(state, unit.teamId), content).flatMap((spell) =>
    near
      .filter(({ teamId }) => (teamId === unit.teamId) === (spell.grants !== undefined))
      .slice(0, MOST_TARGETS)
      .filter((target) => !spellObstacle(state, unit, spell, target))
      .map((target) => ({ type: 'cast' as const, unitId: unit.id, spellId: spell.id, targetId: target.id })),
  );
}

function placements(battle: Battle, unit: Unit): WargameCommand[] {
  const placement = placementOf(battle, unit);
  const { width, height } = battle.state.table;
  const wanted = [0.25, 0.5, 0.75].map((share) =>
    width >= height ? { x: width * share, y: height / 2 } : { x: width / 2, y: height * share },
  );
  const commands: WargameCommand[] = [];
  for (const point of wanted) {
    const position = freeSpot(battle.state, placement, point);
    if (!position) break;
    commands.push({ type: 'deploy', unitId: unit.id, position });
  }
  return distinct(placement.reserve ? [...commands, { type: 'reserve', unitId: unit.id }] : commands);
}

function activations(battle: Battle, unit: DeployedUnit, breadth: number): WargameCommand[] {
  const { state, content } = battle;
  const unitId = unit.id;
  if (unit.shaken) return [{ type: 'rally', unitId }];
  const enemies = nearestFirst(unit.position, enemiesOf(state, unit)).slice(0, breadth);
  const fighter = fighterOf(state, content, unit);
  const shots = enemies.filter(({ position }) => {
    const situation = { phase: 'shooting', distance: distanceBetween(unit.position, position) } as const;
    return (
      usableWeapons({ fighter, spent: unit.spentWeapons, situation }).length > 0 &&
      hasLineOfSight(state.table, unit.position, position)
    );
  });
  return [
    ...(state.activation?.moved ? [] : moves(battle, unit, enemies)),
    ...castings(battle, unit),
    ...shots.map(({ id }): WargameCommand => ({ type: 'shoot', unitId, targetId: id })),
    { type: 'end-activation', unitId },
  ];
}

/** Holding, moves towards the nearest objectives, the nearest enemy and each edge, and the charges that reach. */
function moves(battle: Battle, unit: DeployedUnit, enemies: readonly DeployedUnit[]): WargameCommand[] {
  const { state } = battle;
  const { id: unitId, position: from } = unit;
  const places = [...nearestFirst(from, state.objectives).slice(0, MOST_GOALS), ...enemies.slice(0, 1)];
  const marches = (['advance', 'rush'] as const).flatMap((mode) => {
    const mobility = mobilityOf(battle, unit, mode);
    const edges = COMPASS.map(([dx, dy]) => ({
      x: from.x + dx * mobility.allowance,
      y: from.y + dy * mobility.allowance,
    }));
    return [...places.map(({ position }) => position), ...edges].flatMap((goal): WargameCommand[] => {
      const route = approach(state, { unit, from, mobility }, goal);
      return route ? [{ type: 'move', unitId, mode, path: route.path }] : [];
    });
  });
  const mobility = mobilityOf(battle, unit, 'charge');
  return [
    { type: 'move', unitId, mode: 'hold' },
    ...distinct(marches),
    ...enemies
      .filter((enemy) => isRoute(chargeRoute(state, unit, enemy, mobility)))
      .map(({ id }): WargameCommand => ({ type: 'charge', unitId, targetId: id })),
  ];
}

function distinct(commands: readonly WargameCommand[]): WargameCommand[] {
  return [...new Map(commands.map((command) => [JSON.stringify(command), command])).values()];
}
