import { openingState } from '@skald/engine/rules';
import type { Resolution } from '@skald/engine/rules';
import { settle } from '../battle/ending';
import { Fight } from '../battle/fight';
import type { TacticsState } from '../battle/state';
import type { TacticsTypes } from '../ruleset-types';
import { startTurnFrom } from '../turns/turns';
import { layHazard } from '../zones/lifetime';
import { spawnMember, welcome } from './arrivals';
import { isReinforcement } from './members';
import type { TacticsSetup } from './setup';

export function initialState({ grid, maxRounds, teams, objectives, fogOfWar }: TacticsSetup): TacticsState {
  const reinforcements = teams.flatMap(({ id: teamId, members }) =>
    members.filter(isReinforcement).map((member) => ({ teamId, member })),
  );
  return openingState({
    grid,
    maxRounds,
    teams: teams.map(({ id, controller, side }) => ({
      id,
      controller,
      ...(side !== undefined && { side }),
      mayLoot: true,
    })),
    combatants: [],
    turnOrder: [],
    activeId: null,
    movementSpent: 0,
    cellsMoved: 0,
    hasActed: false,
    tickedZoneIds: [],
    zones: [],
    zonesCreated: 0,
    loot: Object.fromEntries(teams.map(({ id }) => [id, { currency: {}, items: [] }])),
    ...(reinforcements.length > 0 && { reinforcements }),
    ...(objectives && { objectives: objectives.map((objective) => ({ objective, status: 'open' })) }),
    ...(fogOfWar && { fog: { unseen: [], lookouts: [] } }),
  });
}

export function start(resolution: Resolution<TacticsTypes>, setup: TacticsSetup): void {
  const fight = new Fight(resolution);
  const present = setup.teams.flatMap(({ id, members }) =>
    members
      .filter((member) => !isReinforcement(member))
      .map((member) => [spawnMember(fight, id, member), member] as const),
  );
  for (const hazard of setup.zones ?? []) layHazard(fight, hazard);
  welcome(fight, present);
  settle(fight);
  // From past the last place, which is where a round begins.
  startTurnFrom(fight, fight.state.turnOrder.length);
  fight.sightings?.ofZones();
}
