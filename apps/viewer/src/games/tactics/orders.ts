import type { Action, Actions, State } from '@skald/client';
import { summariseTurn } from '@skald/tactics';
import type { TurnSummary } from '@skald/tactics';
import { useMemo } from 'react';
import type { Order } from '../game';
import { concession, gatherOrders } from '../orders';
import type { Offer } from '../orders';
import { actionOrder } from './action-orders';
import { cellLabel } from './cells';
import { anyCell, moveChoice, targetLabel } from './choices';
import type { Turn } from './choices';
import { findCombatant } from './combatants';
import { useCompiledContent } from './compiled-content';
import { reasonOf } from './refusals';
import type { Battle } from './use-preview';

type Legal = Actions<'tactics'>;

const DEFEND = {
  label: 'Defend',
  kind: 'instant',
  text: 'Spends the action to halve the damage taken until its next turn.',
} as const;

export function useOrders(state: State<'tactics'>, legal: Legal | undefined): Order<'tactics'>[] | undefined {
  const content = useCompiledContent();
  return useMemo(() => legal && ordersOf({ state, content }, legal), [state, content, legal]);
}

/** What is offered is what the server lists. The rules in the page describe it, and say why the rest is not. */
function ordersOf(battle: Battle, legal: Legal): Order<'tactics'>[] {
  const others = gatherOrders(legal.actions.flatMap((command) => offerOf(battle, command) ?? []));
  const actor = findCombatant(battle.state, battle.state.activeId);
  if (!legal.targets || !actor) return others;

  const turn = { ...battle, actor };
  const summary = summariseTurn(battle, actor);
  const { actionRefusal } = summary;
  return [
    moveOrder(turn, legal, summary),
    ...summary.actions.map((action) => actionOrder(turn, legal, action)),
    ...(actionRefusal ? [{ ...DEFEND, choices: [], unavailable: reasonOf(battle, actionRefusal) }] : []),
    ...others,
  ];
}

function moveOrder(
  turn: Turn,
  { targets }: Legal,
  { movementLeft, moveRefusal }: TurnSummary,
): Order<'tactics'> {
  const choices = (targets?.move ?? []).map((to) => moveChoice(turn, to));
  const order = { label: 'Move', kind: 'aimed', choices, facts: [`${movementLeft} movement left`] } as const;
  return choices.length > 0
    ? { ...order, freeAim: anyCell(turn, choices, (to) => ({ type: 'move', actorId: turn.actor.id, to })) }
    : {
        ...order,
        unavailable: moveRefusal ? reasonOf(turn, moveRefusal) : 'there is no free cell within reach',
      };
}

function offerOf(battle: Battle, command: Action<'tactics'>): Offer<'tactics'> | undefined {
  const { state, content } = battle;
  switch (command.type) {
    case 'dismiss-zone': {
      const zone = state.zones.find(({ id }) => id === command.zoneInstanceId);
      const label = zone ? `${content.zones.get(zone.zoneId).name} at ${cellLabel(zone.center)}` : '';
      return {
        label: 'Dismiss a zone',
        kind: 'aimed',
        facts: ['Takes no action'],
        choice: { label, command },
      };
    }
    case 'collect-loot': {
      const { itemId, actorId } = command;
      const what = itemId === undefined ? 'All' : (content.items.find(itemId)?.name ?? itemId);
      return {
        label: 'Collect loot',
        kind: 'aimed',
        choice: { label: `${what} to ${targetLabel(battle, actorId)}`, command },
        isSuggested: findCombatant(state, actorId)?.condition === 'standing',
      };
    }
    case 'defend':
      return { ...DEFEND, choice: { label: DEFEND.label, command } };
    case 'end-turn':
      return { label: 'End turn', kind: 'instant', choice: { label: 'End turn', command } };
    case 'flee':
      return {
        label: 'Flee',
        kind: 'final',
        text: 'It leaves the fight, and cannot come back.',
        choice: { label: `${targetLabel(battle, command.actorId)} flees`, command },
      };
    case 'close':
      return {
        label: 'Leave the loot',
        kind: 'final',
        choice: { label: `Leave it, for ${command.teamId}`, command },
      };
    case 'concede':
      return concession(state, command);
    // These have orders of their own, above.
    case 'move':
    case 'attack':
    case 'use-ability':
    case 'use-item':
      return undefined;
    // The operator's own, which are never among the legal actions.
    case 'spawn':
    case 'end':
      return undefined;
  }
}
