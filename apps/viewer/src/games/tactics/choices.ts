import type { Action, Cell, Combatant } from '@skald/client';
import { Refusal } from '@skald/engine/rules';
import { directionTo, previewAction } from '@skald/tactics';
import type { ActionSummary } from '@skald/tactics';
import type { Choice, FreeAim } from '../game';
import { cellLabel, isSameCell } from './cells';
import { findCombatant, nameOfCombatant } from './combatants';
import { DIRECTIONS } from './directions';
import { reasonOf } from './refusals';
import { previewOf } from './use-preview';
import type { Battle } from './use-preview';

type Command = Action<'tactics'>;
export type ActionCommand = Extract<Command, { type: ActionSummary['type'] }>;

/** The battle, and the combatant whose turn it is. */
export interface Turn extends Battle {
  readonly actor: Combatant;
}

export function targetLabel({ state }: Battle, id: string): string {
  const isFallen = findCombatant(state, id)?.condition === 'defeated';
  return `${nameOfCombatant(state, id)}${isFallen ? ' (fallen)' : ''}`;
}

export function moveChoice(turn: Turn, to: Cell): Choice<'tactics'> {
  const command = { type: 'move', actorId: turn.actor.id, to } as const;
  // The rules find the way by what the team knows, and the whole truth may show another.
  const preview = turn.state.fog && previewOf(turn, command);
  const path = preview && 'path' in preview ? preview.path : undefined;
  return { label: cellLabel(to), at: to, command: path ? { ...command, path } : command };
}

export function choiceAtCombatant(
  turn: Turn,
  { isPointed }: ActionSummary,
  command: ActionCommand,
): Choice<'tactics'> {
  const { targetId = turn.actor.id } = command;
  const center = findCombatant(turn.state, targetId)?.position;
  const options = isPointed && center ? directionsOf(turn, command, center) : undefined;
  return { label: targetLabel(turn, targetId), command, targetId, options };
}

export function choiceAtCell(
  turn: Turn,
  { isPointed }: ActionSummary,
  abilityId: string,
  at: Cell,
): Choice<'tactics'> {
  const unaimed = { type: 'use-ability', actorId: turn.actor.id, abilityId } as const;
  const occupant = turn.state.combatants.find(
    ({ position, condition }) => condition === 'standing' && isSameCell(position, at),
  );
  const atCell = { ...unaimed, position: at };
  const atOccupant = occupant && { ...unaimed, targetId: occupant.id };
  // A combo's step may need the occupant to be singled out.
  const command = atOccupant && stepsDone(turn, atOccupant) > stepsDone(turn, atCell) ? atOccupant : atCell;
  return {
    label: occupant ? `${cellLabel(at)} ${targetLabel(turn, occupant.id)}` : cellLabel(at),
    command,
    at,
    options: isPointed ? directionsOf(turn, command, at) : undefined,
  };
}

function directionsOf({ actor }: Turn, command: ActionCommand, center: Cell): Choice<'tactics'>['options'] {
  if (command.type !== 'use-ability') return undefined;
  const all = [...DIRECTIONS].map(([direction, label], index) => ({
    label,
    bearing: index * 45,
    command: { ...command, direction },
  }));
  const away = directionTo(actor.position, center);
  const usual = all.find((option) => option.command.direction === away);
  return usual && { label: 'Direction', all, usual };
}

/** How far along its combos a command would bring the actor. */
function stepsDone(turn: Turn, command: ActionCommand): number {
  const preview = previewAction(turn, command);
  return preview instanceof Refusal ? -1 : preview.steps.reduce((sum, { step }) => sum + step, 0);
}

/** The choice that carries a combo on, and of several the one at its last target. */
export function comboChoiceOf(
  turn: Turn,
  abilityId: string,
  choices: readonly Choice<'tactics'>[],
): Choice<'tactics'> | undefined {
  const waiting = turn.actor.comboProgress.filter(({ nextAbilityId }) => nextAbilityId === abilityId);
  const targetOf = ({ command }: Choice<'tactics'>): string | undefined =>
    'targetId' in command ? command.targetId : undefined;
  const advances = (choice: Choice<'tactics'>): boolean => {
    const preview = targetOf(choice) === undefined ? undefined : previewOf(turn, choice.command);
    return preview !== undefined && 'steps' in preview && preview.steps.some(({ step }) => step > 1);
  };
  const advancing = waiting.length > 0 ? choices.filter(advances) : [];
  return (
    advancing.find((choice) => waiting.some(({ targetId }) => targetId === targetOf(choice))) ?? advancing[0]
  );
}

/** Any cell can be pointed at. Where there is no choice, the rules say why they would refuse `commandAt` it. */
export function anyCell(
  turn: Turn,
  choices: readonly Choice<'tactics'>[],
  commandAt: (cell: Cell) => Command,
): FreeAim<'tactics'> {
  const { width, height } = turn.state.grid;
  return {
    cursor: { start: turn.actor.position, limit: { x: width - 1, y: height - 1 }, step: 1 },
    choiceAt(cell) {
      const choice = choices.find(({ at }) => isSameCell(at, cell));
      if (choice) return choice;
      const refusal = previewOf(turn, commandAt(cell));
      return refusal instanceof Refusal ? reasonOf(turn, refusal) : `${cellLabel(cell)} cannot be chosen`;
    },
  };
}
