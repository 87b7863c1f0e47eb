import type { Combatant, State } from '@skald/client';
import { combatantNames } from '@skald/tactics';
import type { Fighter, UnseenFighter } from '../game';
import type { NameOf } from '../names';
import { cellLabel } from './cells';

export function fightersOf(state: State<'tactics'>): Fighter[] {
  const names = combatantNames(state);
  return state.combatants.map(({ id, teamId, name, health, maxHealth, condition }) => ({
    id,
    teamId,
    name: names.get(id) ?? name,
    health: condition === 'standing' ? health : 0,
    maxHealth,
    isActive: state.status === 'active' && state.activeId === id,
    fate: condition === 'standing' ? undefined : condition,
  }));
}

/** Its name in `fightersOf` or `unseenOf`. One that was never seen goes by its id, as in the log. */
export function nameOfCombatant(state: State<'tactics'>, id: string): string {
  return combatantNames(state).get(id) ?? id;
}

export function unseenOf(state: State<'tactics'>): UnseenFighter[] {
  const { fog, status, activeId } = state;
  const names = combatantNames(state);
  return (fog?.unseen ?? []).map(({ id, teamId, lastSeen }) => {
    const fate = lastSeen?.condition === 'standing' ? undefined : lastSeen?.condition;
    return {
      id,
      teamId,
      name: names.get(id) ?? id,
      isActive: status === 'active' && activeId === id,
      fate,
      lastSeen:
        lastSeen &&
        `Last seen ${fate ? `${fate} ` : ''}at ${cellLabel(lastSeen.position)} ${whenSeen(lastSeen.round)}`,
    };
  });
}

export function whenSeen(round: number): string {
  return round === 0 ? 'at the start' : `in round ${round}`;
}

export function findCombatant(
  { combatants }: State<'tactics'>,
  id: string | null | undefined,
): Combatant | undefined {
  return combatants.find((combatant) => combatant.id === id);
}

const TONES = new Map([
  ['yellow', '#ffe066'],
  ['orange', '#ffa94d'],
  ['red', '#ff5c5c'],
]);

/** The colour that content gives its tier. White is the common sort, which is left unmarked. */
export function tierColorOf({ color }: Combatant): string | undefined {
  if (color === null || color === 'white') return undefined;
  return TONES.get(color) ?? (CSS.supports('color', color) ? color : 'white');
}

export function statusesOf({ statuses, defending }: Combatant, nameOf: NameOf): string[] {
  const borne = statuses.map(
    ({ statusId, stacks }) => `${nameOf('statuses', statusId)}${stacks > 1 ? ` ×${stacks}` : ''}`,
  );
  return defending ? [...borne, 'Defending'] : borne;
}

export function belongingsOf(
  { currency, items }: Pick<Combatant, 'currency' | 'items'>,
  nameOf: NameOf,
): string[] {
  return [
    ...Object.entries(currency).map(([id, amount]) => `${amount} ${nameOf('currencies', id)}`),
    ...items.map(
      ({ itemId, quantity }) => `${nameOf('items', itemId)}${quantity > 1 ? ` ×${quantity}` : ''}`,
    ),
  ];
}
