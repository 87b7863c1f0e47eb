import type { LegalActions } from '@skald/engine/rules';
import { freeSpot } from '../deployment/free-spot';
import { placementOf } from '../deployment/placement';
import { chargeRoute } from '../melee/charge-route';
import { moveObstacle } from '../movement/allowed-moves';
import { approach } from '../movement/approach';
import { dutyOf, routesOfDuty } from '../movement/duty';
import { mobilityOf } from '../movement/mobility';
import { isRoute } from '../movement/route';
import { needsOf } from '../powers/judge-use';
import type { WargameContent } from '../rules/content';
import type { Move } from '../rules/vocabulary';
import { aimingOf, shootingObstacle, weaponsBearing } from '../shooting/shoot';
import { nearestFirst } from '../table/geometry';
import { boardingRoute } from '../transports/embark';
import { boardingObstacle, capacityOf } from '../transports/places';
import type { Battle } from '../types';
import type { WargameCommand } from './commands';
import { MOST_TARGETS, pointTowards, powerOffers, spellOffers } from './offers';
import { ordersOpenTo } from './standing-orders';
import { atStandpoint, enemiesOf, isDeployed, unitsToPlay } from './state';
import type { DeployedUnit, Unit, WargameState } from './state';
import { targetsOf } from './targets';

/** Large armies share this, since a charge into a crowd takes a long search. */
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
  const actors = isPlacing ? [] : units.flatMap((unit) => atStandpoint(state, unit) ?? []);
  const waiting = isPlacing ? units : [];
  const transports = state.units
    .filter((unit) => unit.teamId === state.activeTeamId && capacityOf(battle, unit) > 0)
    .slice(0, MOST_TARGETS);
  const breadth = Math.min(MOST_TARGETS, Math.ceil(MOST_TARGETS_IN_ALL / units.length));
  return {
    actions: [
      ...waiting.flatMap((unit) => placements(battle, unit, transports)),
      ...actors.flatMap((unit) => activations(battle, unit, breadth, transports)),
      ...units.flatMap((unit) => changesOfOrders(battle, unit)),
      ...state.teams.map(({ id }): WargameCommand => ({ type: 'concede', teamId: id })),
    ],
    targets: targetsOf(battle, waiting, actors),
  };
}

function placements(battle: Battle, unit: Unit, transports: readonly Unit[]): WargameCommand[] {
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
  if (placement.reserve) commands.push({ type: 'reserve', unitId: unit.id });
  for (const transport of battle.state.phase === 'deployment' ? transports : []) {
    if (!boardingObstacle(battle, unit, transport)) {
      commands.push({ type: 'embark', unitId: unit.id, transportId: transport.id });
    }
  }
  return distinct(commands);
}

function activations(
  battle: Battle,
  unit: DeployedUnit,
  breadth: number,
  transports: readonly Unit[],
): WargameCommand[] {
  const { state } = battle;
  const unitId = unit.id;
  const duty = dutyOf(battle, unit);
  const routes = duty ? [...routesOfDuty(battle, unit, duty)] : [];
  const flights = distinct(routes.map(({ path }) => ({ type: 'move', unitId, mode: 'advance', path })));
  if (unit.shaken) return duty ? flights : [{ type: 'rally', unitId }];
  const isRiding = unit.transportId !== null;
  const others = isRiding ? [] : [...castings(battle, unit), ...uses(battle, unit)];
  if (duty) return [...flights, ...others];

  const enemies = nearestFirst(unit.position, enemiesOf(state, unit)).slice(0, breadth);
  const shots = (isRiding || shootingObstacle(battle, unit) ? [] : enemies).filter(
    (enemy) => weaponsBearing(aimingOf(battle, unit, unit.position, enemy)).length > 0,
  );
  const boardings = (isRiding || state.activation?.moved ? [] : transports)
    .filter(isDeployed)
    .filter((transport) => isRoute(boardingRoute(battle, unit, transport)));
  return [
    ...(state.activation?.moved ? [] : moves(battle, unit, enemies)),
    ...boardings.map(({ id }): WargameCommand => ({ type: 'embark', unitId, transportId: id })),
    ...others,
    ...shots.map(({ id }): WargameCommand => ({ type: 'shoot', unitId, targetId: id })),
    { type: 'end-activation', unitId },
  ];
}

/** Holding, moves towards the nearest objectives, the nearest enemy and each edge, and the charges that reach. */
function moves(battle: Battle, unit: DeployedUnit, enemies: readonly DeployedUnit[]): WargameCommand[] {
  const { state } = battle;
  const { id: unitId, position: from } = unit;
  const may = (mode: Move | 'hold'): boolean => !moveObstacle(battle, unit, mode);
  const places = [...nearestFirst(from, state.objectives).slice(0, MOST_GOALS), ...enemies.slice(0, 1)];
  const marches = (['advance', 'rush'] as const).filter(may).flatMap((mode) => {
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
  return [
    ...(may('hold') && unit.transportId === null ? [{ type: 'move', unitId, mode: 'hold' } as const] : []),
    ...distinct(marches),
    ...(may('charge') ? enemies : [])
      .filter(
        (enemy) =>
          !enemy.aloft && isRoute(chargeRoute(state, unit, enemy, mobilityOf(battle, unit, 'charge', enemy))),
      )
      .map(({ id }): WargameCommand => ({ type: 'charge', unitId, targetId: id })),
  ];
}

function castings(battle: Battle, unit: DeployedUnit): WargameCommand[] {
  return spellOffers(battle, unit).flatMap(({ spell, targets }) =>
    targets.map(({ target }): WargameCommand => ({
      type: 'cast',
      unitId: unit.id,
      spellId: spell.id,
      targetId: target.id,
    })),
  );
}

/** A power that moves a unit is offered towards each edge. */
function uses(battle: Battle, unit: DeployedUnit): WargameCommand[] {
  const { width, height } = battle.state.table;
  const commands = powerOffers(battle, unit).flatMap(({ power, targets }) =>
    targets.flatMap((target): WargameCommand[] => {
      const needs = needsOf(power);
      const command = {
        type: 'use',
        unitId: unit.id,
        rule: power.rule,
        ...(needs.target && { targetId: target.id }),
      } as const;
      if (!needs.position) return [command];
      const { x, y } = target.position;
      return COMPASS.flatMap(([dx, dy]) => {
        const position = pointTowards(battle, target, power, { x: x + dx * width, y: y + dy * height });
        return position ? [{ ...command, position }] : [];
      });
    }),
  );
  return distinct(commands);
}

/** For each order that is open to the unit, one change. */
function changesOfOrders(battle: Battle, unit: Unit): WargameCommand[] {
  const { strikeBack, withdraw, resist, turn } = unit.orders;
  if (turn === battle.state.turn || battle.state.phase !== 'activation') return [];
  const changes = {
    strikeBack: strikeBack === 'always' ? 'once-activated' : 'always',
    withdraw: !withdraw,
    resist: resist > 0 ? 0 : 1,
  } as const;
  return ordersOpenTo(battle, unit).map((order) => ({
    type: 'set-orders',
    unitId: unit.id,
    [order]: changes[order],
  }));
}

function distinct(commands: readonly WargameCommand[]): WargameCommand[] {
  return [...new Map(commands.map((command) => [JSON.stringify(command), command])).values()];
}
