import type { Action, Actions, State, Unit } from '@skald/client';
import { attackRefusal, standpointOf } from '@skald/wargame';
import type { Battle } from '@skald/wargame';
import { useMemo } from 'react';
import { capitalised } from '../../shell/wording';
import type { Choice, Order } from '../game';
import { concession, gatherOrders } from '../orders';
import type { Offer } from '../orders';
import { anyPoint, placed } from './places';
import { powerOrders } from './power-orders';
import { reasonOf } from './refusals';
import { spellOrders } from './spell-orders';
import { ordersInWords, strikingBackOptions } from './standing-orders';
import { findUnit, nameOfUnit } from './units';
import { useBattle } from './use-battle';

type Command = Action<'wargame'>;

export function useOrders(
  state: State<'wargame'>,
  legal: Actions<'wargame'> | undefined,
): Order<'wargame'>[] | undefined {
  const battle = useBattle(state);
  return useMemo(() => legal && ordersOf(battle, legal), [battle, legal]);
}

function ordersOf(battle: Battle, legal: Actions<'wargame'>): Order<'wargame'>[] {
  const { state } = battle;
  const listed = gatherOrders(
    legal.actions.flatMap((command) => {
      if (command.type === 'concede') return concession<'wargame'>(state, command);
      if (command.type === 'cast' || command.type === 'use') return [];
      return { ...offerOf(battle, command), actorId: command.unitId };
    }),
  );
  const actors =
    state.phase === 'activation'
      ? state.units.filter(({ id }) => listed.some(({ actorId }) => actorId === id))
      : [];
  return [
    ...listed.filter(({ kind }) => kind !== 'final'),
    ...actors.flatMap((unit) => [
      ...spellOrders(battle, unit),
      ...powerOrders(battle, legal, unit),
      ...barredAttacks(battle, legal, unit),
    ]),
    ...listed.filter(({ kind }) => kind === 'final'),
  ];
}

/** The attacks that the unit cannot make on anyone, each with the reason for the nearest enemy. */
function barredAttacks(battle: Battle, { actions }: Actions<'wargame'>, unit: Unit): Order<'wargame'>[] {
  return (['charge', 'shoot'] as const).flatMap((type) => {
    const isOffered = actions.some((command) => command.type === type && command.unitId === unit.id);
    const refusal = isOffered ? undefined : attackRefusal(battle, unit, type);
    if (!refusal) return [];
    const unavailable = reasonOf(battle.state, refusal);
    return { label: capitalised(type), actorId: unit.id, kind: 'attack', choices: [], unavailable };
  });
}

function offerOf(
  battle: Battle,
  command: Exclude<Command, { type: 'concede' | 'cast' | 'use' }>,
): Offer<'wargame'> {
  const { state } = battle;
  const instant = (label: string): Offer<'wargame'> => ({
    label,
    kind: 'instant',
    choice: { label, command },
  });
  const aimedAt = (targetId: string): Choice<'wargame'> => ({
    label: nameOfUnit(state, targetId),
    command,
    targetId,
  });
  const unit = findUnit(state, command.unitId);
  const moveLabel = (mode: string): string =>
    unit?.status === 'embarked' ? `Get out and ${mode}` : capitalised(mode);

  switch (command.type) {
    case 'deploy':
      return {
        label: 'Deploy',
        kind: 'aimed',
        choice: placed(command, command.position),
        freeAim: anyPoint(battle, command, command.position),
      };
    case 'move': {
      const [from, end] = [unit && standpointOf(state, unit), command.path?.at(-1)];
      if (command.mode === 'hold' || !from || !end) return instant('Hold');
      return {
        label: moveLabel(command.mode),
        kind: 'aimed',
        choice: placed(command, end),
        freeAim: anyPoint(battle, command, from),
      };
    }
    case 'shoot':
      return { label: 'Shoot', kind: 'attack', choice: aimedAt(command.targetId) };
    case 'charge':
      return { label: moveLabel('charge'), kind: 'attack', choice: aimedAt(command.targetId) };
    case 'embark':
      return { label: 'Embark', kind: 'aimed', choice: aimedAt(command.transportId) };
    case 'set-orders':
      if (!unit || !command.strikeBack) {
        return instant(`Standing order: ${ordersInWords(command).join(', ')}`);
      }
      return {
        label: 'Standing order: striking back',
        kind: 'aimed',
        text: `What it does when it is charged. Its order now is to ${ordersInWords({ strikeBack: unit.orders.strikeBack }).join()}.`,
        choice: { label: nameOfUnit(state, unit.id), command, options: strikingBackOptions(unit) },
      };
    case 'reserve':
      return instant('Keep in reserve');
    case 'rally':
      return instant('Rally');
    case 'end-activation':
      return instant('End activation');
  }
}
