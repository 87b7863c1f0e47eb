import type { Action, Actions, Point, State } from '@skald/client';
import { useMemo } from 'react';
import { capitalised } from '../../shell/wording';
import type { Choice, FreeAim, Order } from '../game';
import { useNameOf } from '../names';
import type { NameOf } from '../names';
import { concession, gatherOrders } from '../orders';
import type { Offer } from '../orders';
import { ordersInWords } from './standing-orders';
import { findUnit, standpointOf, withDistinctNames } from './units';

type Command = Action<'wargame'>;

export function useOrders(
  state: State<'wargame'>,
  legal: Actions<'wargame'> | undefined,
): Order<'wargame'>[] | undefined {
  const nameOf = useNameOf();
  return useMemo(() => legal && ordersOf(state, legal, nameOf), [state, legal, nameOf]);
}

function ordersOf(state: State<'wargame'>, legal: Actions<'wargame'>, nameOf: NameOf): Order<'wargame'>[] {
  const named = withDistinctNames(state);
  return gatherOrders(
    legal.actions.map((command) =>
      command.type === 'concede'
        ? concession<'wargame'>(state, command)
        : { ...offerOf(named, legal.targets, command, nameOf), actorId: command.unitId },
    ),
  );
}

function toTenths({ x, y }: Point): Point {
  return { x: Math.round(x * 10) / 10, y: Math.round(y * 10) / 10 };
}

/** Rounded towards `from`, so that a point within reach stays within it. */
function toTenthsFrom(from: Point, { x, y }: Point): Point {
  return toTenths({
    x: from.x + Math.trunc((x - from.x) * 10) / 10,
    y: from.y + Math.trunc((y - from.y) * 10) / 10,
  });
}

function placed(command: Command, at: Point): Choice<'wargame'> {
  return { label: `(${at.x}, ${at.y})`, command, at };
}

function offerOf(
  state: State<'wargame'>,
  targets: Actions<'wargame'>['targets'],
  command: Exclude<Command, { type: 'concede' }>,
  nameOf: NameOf,
): Offer<'wargame'> {
  const instant = (label: string): Offer<'wargame'> => ({
    label,
    kind: 'instant',
    choice: { label, command },
  });
  const aimedAt = (targetId: string): Choice<'wargame'> => ({
    label: findUnit(state, targetId)?.name ?? targetId,
    command,
    targetId,
  });
  const unit = findUnit(state, command.unitId);
  const limit = { x: state.table.width, y: state.table.height };
  const cursorFrom = (start: Point): FreeAim<'wargame'>['cursor'] => ({
    start,
    limit,
    step: 1,
    fineStep: 0.1,
  });
  const moveLabel = (mode: string): string =>
    unit?.status === 'embarked' ? `Get out and ${mode}` : capitalised(mode);

  switch (command.type) {
    case 'deploy': {
      const area = targets?.placements.find(({ unitId }) => unitId === command.unitId)?.area;
      const choiceAt = (point: Point): Choice<'wargame'> =>
        placed({ ...command, position: toTenths(point) }, toTenths(point));
      return {
        label: 'Deploy',
        kind: 'aimed',
        choice: placed(command, command.position),
        freeAim: { choiceAt, cursor: cursorFrom(command.position), area },
      };
    }
    case 'move': {
      const [from, end] = [unit && standpointOf(state, unit), command.path?.at(-1)];
      if (command.mode === 'hold' || !from || !end) return instant('Hold');
      const radius = targets?.moves.find(({ unitId }) => unitId === command.unitId)?.[command.mode] ?? 0;
      const choiceAt = (point: Point): Choice<'wargame'> => {
        const to = toTenthsFrom(from, point);
        return placed({ ...command, path: [to] }, to);
      };
      return {
        label: moveLabel(command.mode),
        kind: 'aimed',
        choice: placed(command, end),
        freeAim: { choiceAt, cursor: cursorFrom(from), reach: { from, radius } },
      };
    }
    case 'shoot':
      return { label: 'Shoot', kind: 'attack', choice: aimedAt(command.targetId) };
    case 'charge':
      return { label: moveLabel('charge'), kind: 'attack', choice: aimedAt(command.targetId) };
    case 'cast':
      return {
        label: `Cast ${nameOf('spells', command.spellId)}`,
        key: command.spellId,
        kind: 'aimed',
        choice: aimedAt(command.targetId),
      };
    case 'use': {
      const { rule, targetId, position } = command;
      const label = `Use ${rule}`;
      const target = targetId === undefined ? undefined : aimedAt(targetId);
      if (!position) return target ? { label, kind: 'aimed', choice: target } : instant(label);
      const place = placed(command, position);
      return {
        label,
        kind: 'aimed',
        choice: target ? { ...place, label: `${target.label} to ${place.label}` } : place,
      };
    }
    case 'embark':
      return { label: 'Embark', kind: 'aimed', choice: aimedAt(command.transportId) };
    case 'set-orders':
      return instant(`Standing order: ${ordersInWords(command).join(', ')}`);
    case 'reserve':
      return instant('Keep in reserve');
    case 'rally':
      return instant('Rally');
    case 'end-activation':
      return instant('End activation');
  }
}
