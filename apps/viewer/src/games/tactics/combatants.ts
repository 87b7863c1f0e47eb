import type { Combatant, State } from '@skald/client';
import type { Fighter, UnseenFighter } from '../game';
import type { NameOf } from '../names';

export function fighterOf(state: State<'tactics'>, combatant: Combatant): Fighter {
  const { id, teamId, name, health, maxHealth, condition } = combatant;
  const isActive = state.status === 'active' && state.activeId === id;
  return {
    id,
    teamId,
    name,
    health,
    maxHealth,
    isActive,
    fate: condition === 'standing' ? undefined : condition,
  };
}

/** One that was never seen goes by its id, as in the log. */
export function unseenOf({ fog, status, activeId }: State<'tactics'>): UnseenFighter[] {
  return (fog?.unseen ?? []).map(({ id, teamId, lastSeen }) => {
    const fate = lastSeen?.condition === 'standing' ? undefined : lastSeen?.condition;
    return {
      id,
      teamId,
      name: lastSeen?.name ?? id,
      isActive: status === 'active' && activeId === id,
      fate,
      lastSeen:
        lastSeen &&
        `Last seen ${fate ? `${fate} ` : ''}at (${lastSeen.position.x}, ${lastSeen.position.y}) ${whenSeen(lastSeen.round)}`,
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
