import type { Action, Actions, Point, State } from '@skald/client';
import type { Choice, Order } from '../game';
import type { NameOf } from '../names';
import { concession, gatherOrders } from '../orders';
import type { Offer } from '../orders';
import { findUnit, withDistinctNames } from './units';

type Command = Action<'wargame'>;

export function ordersOf(
  state: State<'wargame'>,
  legal: Actions<'wargame'>,
  nameOf: NameOf,
): Order<'wargame'>[] {
  const named = withDistinctNames(state);
  return gatherOrders(
    legal.actions.map((command) =>
      command.type === 'concede'
        ? concession<'wargame'>(command, command.teamId)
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

  switch (command.type) {
    case 'deploy': {
      const area = targets?.placements.find(({ unitId }) => unitId === command.unitId)?.area;
      const choiceAt = (point: Point): Choice<'wargame'> =>
        placed({ ...command, position: toTenths(point) }, toTenths(point));
      return {
        label: 'Deploy',
        kind: 'aimed',
        choice: placed(command, command.position),
        freeAim: { choiceAt, area },
      };
    }
    case 'move': {
      const [from, end] = [findUnit(state, command.unitId)?.position, command.path?.at(-1)];
      if (command.mode === 'hold' || !from || !end) return instant('Hold');
      const radius = targets?.moves.find(({ unitId }) => unitId === command.unitId)?.[command.mode] ?? 0;
      const choiceAt = (point: Point): Choice<'wargame'> => {
        const to = toTenthsFrom(from, point);
        return placed({ ...command, path: [to] }, to);
      };
      const label = command.mode === 'rush' ? 'Rush' : 'Advance';
      return {
        label,
        kind: 'aimed',
        choice: placed(command, end),
        freeAim: { choiceAt, reach: { from, radius } },
      };
    }
    case 'shoot':
      return { label: 'Shoot', kind: 'attack', choice: aimedAt(command.targetId) };
    case 'charge':
      return { label: 'Charge', kind: 'attack', choice: aimedAt(command.targetId) };
    case 'cast':
      return {
        label: `Cast ${nameOf('spells', command.spellId)}`,
        key: command.spellId,
        kind: 'aimed',
        choice: aimedAt(command.targetId),
      };
    case 'reserve':
      return instant('Keep in reserve');
    case 'rally':
      return instant('Rally');
    case 'end-activation':
      return instant('End activation');
  }
}
