import type { Dice } from '@skald/engine/rules';
import type { WargameCommand } from '../battle/commands';
import { FIRST_ARRIVAL_ROUND } from '../battle/evolve';
import { atStandpoint, enemiesOf, isDeployed } from '../battle/state';
import type { Unit, WargameState } from '../battle/state';
import { freeSpot } from '../deployment/free-spot';
import { placementOf } from '../deployment/placement';
import { dutyOf } from '../movement/duty';
import type { WargameContent } from '../rules/content';
import { shootingObstacle } from '../shooting/shoot';
import { nearestFirst } from '../table/geometry';
import type { Battle } from '../types';
import { bestShot } from './appraisal';
import { bestFlight } from './flight';
import { withFollowUp } from './follow-up';
import { manoeuvre } from './manoeuvre';
import { nextUnit } from './next-unit';
import { bestPower } from './powers';
import { rideFor } from './rides';
import { bestSpell } from './spells';
import { behindStartingLine } from './starting-line';

/** Only the nearest are weighed, so that a turn costs little more with a hundred units than with ten. */
const ENEMIES_WEIGHED = 6;
/** How far to either side of an objective a unit may deploy, in inches. */
const SPREAD = 4;

export function bot(state: WargameState, content: WargameContent, random: Dice): WargameCommand {
  const battle = { state, content };
  const chosen = nextUnit(battle, random);
  const unit = atStandpoint(state, chosen);
  if (!unit) return place(battle, chosen, random);
  const unitId = unit.id;
  const enemies = nearestFirst(unit.position, enemiesOf(state, unit)).slice(0, ENEMIES_WEIGHED);
  const duty = dutyOf(battle, unit);
  if (duty) return bestFlight(battle, unit, duty, enemies);
  if (unit.shaken) return { type: 'rally', unitId };

  const isRiding = unit.transportId !== null;
  const opening = isRiding ? undefined : (bestSpell(battle, unit) ?? bestPower(battle, unit, enemies));
  if (opening) return opening;
  const move = state.activation?.moved ? undefined : manoeuvre(battle, unit, enemies);
  if (move) return withFollowUp(battle, unit, move);
  const shot =
    isRiding || shootingObstacle(battle, unit) ? undefined : bestShot(battle, unit, unit.position, enemies);
  return shot
    ? withFollowUp(battle, unit, { type: 'shoot', unitId, targetId: shot.target.id })
    : { type: 'end-activation', unitId };
}

/** Spreads the army over the objectives, and brings reserves in at one that the side does not hold. */
function place(battle: Battle, unit: Unit, random: Dice): WargameCommand {
  const { state } = battle;
  const placement = placementOf(battle, unit);
  const wait: WargameCommand = { type: 'reserve', unitId: unit.id };
  if (state.phase === 'deployment' && placement.reserve && state.rounds >= FIRST_ARRIVAL_ROUND) return wait;
  const ride = state.phase === 'deployment' ? rideFor(battle, unit) : undefined;
  if (ride) return { type: 'embark', unitId: unit.id, transportId: ride.id };

  const placed = state.units.filter((other) => other.teamId === unit.teamId && isDeployed(other)).length;
  const wanted = state.objectives.filter(({ teamId }) => teamId !== unit.teamId);
  const { x, y } = wanted[placed % wanted.length]?.position ?? {
    x: state.table.width / 2,
    y: state.table.height / 2,
  };
  const aside = state.phase === 'deployment' ? random.roll(2 * SPREAD + 1) - SPREAD - 1 : 0;
  const spot = state.table.width >= state.table.height ? { x: x + aside, y } : { x, y: y + aside };
  const position = freeSpot(
    state,
    placement,
    state.phase === 'deployment' ? behindStartingLine(battle, unit, spot) : spot,
  );
  return position ? { type: 'deploy', unitId: unit.id, position } : wait;
}
