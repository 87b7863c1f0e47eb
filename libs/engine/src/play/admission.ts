import { z } from 'zod';
import { isBotsTurn } from '../replay/battle';
import type { Battle } from '../replay/battle';
import { abortSchema, checkShape, Refusal, suggestName, typeOfOption } from '../rules';
import type { Command, Ruleset, Shaped } from '../rules';

// What is asked of a command before its rules see it, by the server and by local play alike.

export const autoSchema = z
  .strictObject({ type: z.literal('auto') })
  .describe('The bot plays the rest of this turn.');

/** Checks a command's shape. One that could name its team, and does not, is given its sender's. */
export function readCommand({ schemas }: Ruleset, body: Command, senderId?: string): Shaped<Command> {
  if (body.type === 'auto') return checkShape(autoSchema, body);
  if (body.type === 'abort') return checkShape(abortSchema, body);
  const option = schemas.command.options.find((candidate) => typeOfOption(candidate) === body.type);
  if (!option) {
    const types = [...schemas.command.options.map(typeOfOption), 'auto', 'abort'];
    const message = `must be one of ${types.join(', ')}${suggestName(body.type, types)}`;
    return { ok: false, problems: [{ path: ['type'], message }] };
  }
  const shape = checkShape(schemas.command, body);
  if (!shape.ok || senderId === undefined || !('teamId' in option.shape)) return shape;
  return { ok: true, value: { teamId: senderId, ...shape.value } as Command };
}

export function isOperatorCommand({ operatorCommands }: Ruleset, { type }: Command): boolean {
  return type === 'abort' || (operatorCommands?.includes(type) ?? false);
}

/** Whether a command is part of a turn, and so has to wait for one. */
export function needsTurn(ruleset: Ruleset, command: Command): boolean {
  return command.type !== 'concede' && !isOperatorCommand(ruleset, command);
}

/** What the kernel, rather than the rules, knows about whose turn it is. */
export function outOfTurn(
  ruleset: Ruleset,
  battle: Battle,
  command: Command,
  senderId?: string,
): Refusal | undefined {
  const { status, activeTeamId } = battle.state;
  if (command.type !== 'auto') {
    const isBots =
      needsTurn(ruleset, command) &&
      isBotsTurn(battle) &&
      ruleset.teamOf(battle.state, command) === activeTeamId;
    return isBots ? new Refusal('not-your-turn', `${activeTeamId} is played by the bot`) : undefined;
  }
  if (status === 'ended') {
    return new Refusal('battle-ended', 'the battle has ended, so there is no turn to play');
  }
  const isAnothers = senderId !== undefined && senderId !== activeTeamId;
  return isAnothers ? new Refusal('not-your-turn', `it is the turn of ${String(activeTeamId)}`) : undefined;
}
