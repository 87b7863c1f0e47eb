import type { Actions } from '@skald/client';
import type { ActionSummary } from '@skald/tactics';
import { capitalised, counted, sentence } from '../../shell/wording';
import type { Order } from '../game';
import { anyCell, choiceAtCell, choiceAtCombatant, comboChoiceOf } from './choices';
import type { ActionCommand, Turn } from './choices';
import { reasonOf } from './refusals';

/** The order for an attack, an ability or an item, whether or not it can be given now. */
export function actionOrder(turn: Turn, legal: Actions<'tactics'>, summary: ActionSummary): Order<'tactics'> {
  const { type, id = '', name, description, effects, refusal } = summary;
  const actorId = turn.actor.id;
  const cells =
    type === 'use-ability'
      ? legal.targets?.abilities.find(({ abilityId }) => abilityId === id)?.cells
      : undefined;
  const choices = cells
    ? cells.map((cell) => choiceAtCell(turn, summary, id, cell))
    : commandsOf(legal, summary).map((command) => choiceAtCombatant(turn, summary, command));
  const isAvailable = choices.length > 0;
  const onItself = choices.find(({ targetId }) => targetId === actorId);
  return {
    label: type === 'use-item' ? `Use ${name}` : name,
    kind: summary.isOnlyZones ? 'aimed' : 'attack',
    choices,
    suggested: type === 'use-ability' ? comboChoiceOf(turn, id, choices) : onItself,
    cost: costOf(summary),
    facts: factsOf(summary),
    text: [description, effects].filter(Boolean).map(sentence).join(' '),
    unavailable: isAvailable
      ? undefined
      : refusal
        ? reasonOf(turn, refusal, [id, name])
        : 'it cannot be used now',
    freeAim:
      cells && isAvailable
        ? anyCell(turn, choices, (position) => ({ type: 'use-ability', actorId, abilityId: id, position }))
        : undefined,
  };
}

/** One for each target. `actions` lists a line or cone from its user once in each direction, and here those are options. */
function commandsOf({ actions }: Actions<'tactics'>, { type, id }: ActionSummary): ActionCommand[] {
  const byTarget = new Map<string | undefined, ActionCommand>();
  for (const command of actions) {
    if (command.type !== type) continue;
    const usedId =
      'abilityId' in command ? command.abilityId : 'itemId' in command ? command.itemId : undefined;
    if (usedId === id && !byTarget.has(command.targetId)) byTarget.set(command.targetId, command);
  }
  return [...byTarget.values()];
}

function costOf({ type, cost, usesLeft }: ActionSummary): string | undefined {
  if (type === 'use-item') return `×${usesLeft}`;
  return cost && `${cost.amount} ${cost.resourceId}`;
}

function factsOf({ type, target, range, shapes, cooldown, usesLeft, isFree }: ActionSummary): string[] {
  const facts = [
    target === 'self' ? 'on itself' : `range ${range}`,
    ...shapes,
    cooldown > 0 && `cooldown ${counted(cooldown, 'turn')}`,
    type === 'use-ability' && usesLeft < Infinity && `${counted(usesLeft, 'use')} left`,
    isFree && 'takes no action',
  ];
  return facts.filter((fact) => fact !== false).map(capitalised);
}
