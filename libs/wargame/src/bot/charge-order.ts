import type { CommandOf } from '../battle/commands';
import type { DeployedUnit, WargameState } from '../battle/state';
import { chargeRoute, CONTACT } from '../melee/charge-route';
import { cornersOf } from '../movement/approach';
import type { Mobility } from '../movement/mobility';
import { isRoute, UNIT_SPACING } from '../movement/route';
import { HINDRANCES } from '../rules/vocabulary';
import { crosses, towards } from '../table/geometry';

/** Far enough from both limits that the grid cannot push the end of a charge past either. */
const MID_CONTACT = (UNIT_SPACING + CONTACT) / 2;

/** A charge that reaches: straight, or round a piece of terrain that stops or endangers the straight one. */
export function chargeOrder(
  state: WargameState,
  unit: DeployedUnit,
  target: DeployedUnit,
  mobility: Mobility,
): CommandOf<'charge'> | undefined {
  const order = { type: 'charge', unitId: unit.id, targetId: target.id } as const;
  const straight = chargeRoute(state, unit, target, mobility);
  if (isRoute(straight) && !straight.isDangerous) return order;

  const [detour] = state.table.terrain
    .filter(
      (piece) => HINDRANCES.some((kind) => piece[kind]) && crosses(piece, unit.position, target.position),
    )
    .map(cornersOf)
    .flatMap((corners) => corners.flatMap((first) => corners.map((last) => ({ first, last }))))
    .map(({ first, last }) => [...new Set([first, last]), towards(target.position, last, MID_CONTACT)])
    .map((path) => chargeRoute(state, unit, target, mobility, path))
    .filter(isRoute)
    .filter(({ isDangerous }) => !isDangerous)
    .sort((a, b) => a.distance - b.distance);
  if (detour) return { ...order, path: detour.path };
  return isRoute(straight) ? order : undefined;
}
