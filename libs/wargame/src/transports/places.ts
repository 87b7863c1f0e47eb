import { isInGame, ridersOf } from '../battle/state';
import type { Unit } from '../battle/state';
import { refuse } from '../refusals';
import type { Obstacle } from '../refusals';
import { totalOf } from '../rules/traits';
import type { Battle } from '../types';
import { fighterOf, livingKinds, traitsOf } from '../units/fighter';

/** How many places a unit has for others. */
export function capacityOf(battle: Battle, unit: Unit): number {
  return totalOf(traitsOf(battle, unit).all('any', 'muster', 'carry'));
}

/** How many places a unit's living models take. Infinite if one of them is too large to ride. */
function placesOf({ state, content }: Battle, unit: Unit): number {
  const { riderHeroToughness, riderToughness, largeRiderPlaces } = content.rulebook.core;
  return livingKinds(fighterOf(state, content, unit)).reduce((places, { isHero, toughness }) => {
    if (toughness === 1 || (isHero && toughness <= riderHeroToughness)) return places + 1;
    return places + (toughness <= riderToughness ? largeRiderPlaces : Infinity);
  }, 0);
}

/** What keeps a unit out of another, wherever the two stand. */
export function boardingObstacle(battle: Battle, unit: Unit, transport: Unit): Obstacle | undefined {
  const because =
    (cause: string): Obstacle =>
    () =>
      refuse('cannot-embark', cause);
  if (transport.teamId !== unit.teamId || transport === unit) {
    return because(`${transport.id} is not a friend of ${unit.id}`);
  }
  const capacity = isInGame(transport) ? capacityOf(battle, transport) : 0;
  if (capacity === 0) return because(`${transport.id} carries no units`);
  if (
    unit.aloft ||
    capacityOf(battle, unit) > 0 ||
    ridersOf(battle.state, unit).length > 0 ||
    transport.transportId !== null
  ) {
    return because(
      `${unit.id} cannot ride in ${transport.id}: a unit that carries others or keeps to the air rides in none`,
    );
  }
  const needed = placesOf(battle, unit);
  if (needed === Infinity) return because(`${unit.id} has a model that is too large to ride`);
  const free = ridersOf(battle.state, transport).reduce(
    (left, rider) => left - placesOf(battle, rider),
    capacity,
  );
  return needed > free
    ? because(`${unit.id} takes ${needed} of the places in ${transport.id}, which has ${free} free`)
    : undefined;
}
