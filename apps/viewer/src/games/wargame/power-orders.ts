import type { Action, Actions, Unit } from '@skald/client';
import { powerSummaries, showPoint } from '@skald/wargame';
import type { Battle } from '@skald/wargame';
import type { Choice, Order } from '../game';
import { anyPoint, placed } from './places';
import { reasonOf } from './refusals';
import { nameOfUnit } from './units';

type Use = Extract<Action<'wargame'>, { type: 'use' }>;

/** One for each power that the unit has, whether or not it can use it now. */
export function powerOrders(battle: Battle, legal: Actions<'wargame'>, unit: Unit): Order<'wargame'>[] {
  return powerSummaries(battle, unit).map(({ rule, text, range, moves, refusal }) => {
    const uses = legal.actions.filter(
      (command): command is Use =>
        command.type === 'use' && command.unitId === unit.id && command.rule === rule,
    );
    const [first] = uses;
    const movesItself = first?.position && first.targetId === undefined;
    return {
      label: `Use ${rule}`,
      actorId: unit.id,
      kind: 'aimed',
      choices: uses.map((command) => choiceOf(battle, command)),
      facts: [
        ...(range === undefined ? [] : [`Range ${range}"`]),
        ...(moves === undefined ? [] : [`Moves up to ${moves}"`]),
      ],
      text,
      unavailable: first
        ? undefined
        : refusal
          ? reasonOf(battle.state, refusal)
          : 'there is no free place within reach',
      freeAim: movesItself && unit.position ? anyPoint(battle, first, unit.position) : undefined,
    };
  });
}

function choiceOf({ state }: Battle, command: Use): Choice<'wargame'> {
  const { unitId, targetId, position } = command;
  const name = nameOfUnit(state, targetId ?? unitId);
  if (!position) return { label: name, command, targetId };
  const place = placed(command, position);
  return targetId === undefined ? place : { ...place, label: `${name} to ${showPoint(position)}` };
}
