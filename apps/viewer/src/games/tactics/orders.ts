import type { Action, Actions, Cell, State } from '@skald/client';
import { useMemo } from 'react';
import type { Order } from '../game';
import { useNameOf } from '../names';
import type { NameOf } from '../names';
import { concession, gatherOrders } from '../orders';
import type { Offer } from '../orders';
import { findCombatant } from './combatants';

export function useOrders(
  state: State<'tactics'>,
  legal: Actions<'tactics'> | undefined,
): Order<'tactics'>[] | undefined {
  const nameOf = useNameOf();
  return useMemo(() => legal && ordersOf(state, legal, nameOf), [state, legal, nameOf]);
}

function ordersOf(state: State<'tactics'>, legal: Actions<'tactics'>, nameOf: NameOf): Order<'tactics'>[] {
  const commands = withEveryCell(state, legal);
  return gatherOrders(commands.flatMap((command) => offerOf(state, command, nameOf) ?? []));
}

/** `actions` lists a choice of the cells, and `targets` has them all. */
function withEveryCell(
  { activeId: actorId }: State<'tactics'>,
  { actions, targets }: Actions<'tactics'>,
): Action<'tactics'>[] {
  if (!targets || actorId === null) return [...actions];
  const cellFree = actions.filter((action) => action.type !== 'move' && !('position' in action));
  const isAtSomeone = (action: Action<'tactics'>): boolean => 'targetId' in action;
  return [
    ...targets.move.map((to) => ({ type: 'move' as const, actorId, to })),
    ...cellFree.filter(isAtSomeone),
    ...targets.abilities.flatMap(({ abilityId, cells }) =>
      cells.map((position) => ({ type: 'use-ability' as const, actorId, abilityId, position })),
    ),
    ...cellFree.filter((action) => !isAtSomeone(action)),
  ];
}

function offerOf(
  state: State<'tactics'>,
  command: Action<'tactics'>,
  nameOf: NameOf,
): Offer<'tactics'> | undefined {
  const nameOfCombatant = (id: string | undefined): string => findCombatant(state, id)?.name ?? '';
  const nameOfTarget = (id: string | undefined): string =>
    `${nameOfCombatant(id)}${findCombatant(state, id)?.condition === 'defeated' ? ' (fallen)' : ''}`;
  const aimed = (targetId: string | undefined, at?: Cell): Offer<'tactics'>['choice'] => ({
    label: at ? `(${at.x}, ${at.y})` : nameOfTarget(targetId),
    command,
    targetId,
    at,
  });
  const plain = (label: string, kind: Order<'tactics'>['kind']): Offer<'tactics'> => ({
    label,
    kind,
    choice: { label, command },
  });

  switch (command.type) {
    case 'move':
      return { label: 'Move', kind: 'aimed', choice: aimed(undefined, command.to) };
    case 'attack':
      return { label: 'Attack', kind: 'attack', choice: aimed(command.targetId) };
    case 'use-ability': {
      const { abilityId, targetId, position } = command;
      return {
        label: nameOf('abilities', abilityId),
        key: abilityId,
        kind: 'attack',
        choice: aimed(targetId, position),
      };
    }
    case 'use-item':
      return {
        label: `Use ${nameOf('items', command.itemId)}`,
        key: command.itemId,
        kind: 'attack',
        choice: aimed(command.targetId),
      };
    case 'dismiss-zone': {
      const zone = state.zones.find(({ id }) => id === command.zoneInstanceId);
      const label = zone ? `${nameOf('zones', zone.zoneId)} at (${zone.center.x}, ${zone.center.y})` : '';
      return { label: 'Dismiss a zone', kind: 'aimed', choice: { label, command } };
    }
    case 'collect-loot': {
      const what = command.itemId === undefined ? 'All' : nameOf('items', command.itemId);
      return {
        label: 'Collect loot',
        kind: 'aimed',
        choice: { label: `${what} to ${nameOfCombatant(command.actorId)}`, command },
      };
    }
    case 'defend':
      return plain('Defend', 'instant');
    case 'end-turn':
      return plain('End turn', 'instant');
    case 'flee':
      return plain('Flee', 'final');
    case 'close':
      return { label: 'Leave the loot', kind: 'final', choice: { label: command.teamId, command } };
    case 'concede':
      return concession(state, command);
    // The operator's own, which are never among the legal actions.
    case 'spawn':
    case 'end':
      return undefined;
  }
}
