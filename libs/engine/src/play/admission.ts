import { z } from 'zod';
import type { Battle } from '../replay/battle';
import { isAwaited, isBot, isBotsTurn } from '../replay/deadlines';
import { abortSchema, checkShape, idSchema, Refusal, suggestName, typeOfOption, waitingFor } from '../rules';
import type { Command, Ruleset, ShapeCheck } from '../rules';

// What is asked of a command before its rules see it, by the server and by local play alike.

export const autoSchema = z
  .strictObject({
    type: z.literal('auto'),
    teamId: idSchema
      .optional()
      .describe("By default the seat's, or else the first client's that owes a decision"),
  })
  .describe("The bot plays the rest of a team's turn.");

export function autoFor(teamId: string): z.infer<typeof autoSchema> {
  return { type: 'auto', teamId };
}

/** Checks a command's shape, and names its sender's team in it. */
export function readCommand(ruleset: Ruleset, body: Command, senderId?: string): ShapeCheck<Command> {
  const { schemas } = ruleset;
  if (body.type === 'auto') return checkShape(autoSchema, body);
  if (body.type === 'abort') return checkShape(abortSchema, body);
  if (!schemas.command.options.some((option) => typeOfOption(option) === body.type)) {
    const types = [...schemas.command.options.map(typeOfOption), 'auto', 'abort'];
    const message = `must be one of ${types.join(', ')}${suggestName(body.type, types)}`;
    return { ok: false, problems: [{ path: ['type'], message }] };
  }
  const shape = checkShape(schemas.command, body);
  return shape.ok ? { ok: true, value: withSender(ruleset, shape.value, senderId) } : shape;
}

/** A command that could name its team, and does not, is given its sender's. */
export function withSender({ schemas }: Ruleset, command: Command, senderId: string | undefined): Command {
  if (senderId === undefined) return command;
  const option = schemas.command.options.find((candidate) => typeOfOption(candidate) === command.type);
  return option && 'teamId' in option.shape ? ({ teamId: senderId, ...command } as Command) : command;
}

export function isOperatorCommand({ operatorCommands }: Ruleset, { type }: Command): boolean {
  return type === 'abort' || (operatorCommands?.includes(type) ?? false);
}

/** Whether a command is part of a turn, and so has to wait for one. */
export function needsTurn(ruleset: Ruleset, command: Command): boolean {
  return command.type !== 'concede' && !isOperatorCommand(ruleset, command);
}

/** The team that a command acts for. */
export function actingTeam(
  ruleset: Ruleset,
  battle: Battle,
  command: Command,
  senderId?: string,
): string | undefined {
  if (command.type !== 'auto') return ruleset.teamOf(battle.state, command);
  const awaited = waitingFor(battle.state);
  const { teamId = senderId } = command as z.infer<typeof autoSchema>;
  return teamId ?? awaited.find((id) => !isBot(battle, id)) ?? awaited[0];
}

/** What the kernel, rather than the rules, knows about whose turn it is. */
export function outOfTurn(
  ruleset: Ruleset,
  battle: Battle,
  command: Command,
  senderId?: string,
): Refusal | undefined {
  if (command.type !== 'auto' && !(isBotsTurn(battle) && needsTurn(ruleset, command))) return undefined;
  const teamId = actingTeam(ruleset, battle, command, senderId);
  if (command.type !== 'auto') {
    const isBots = isBot(battle, teamId) && isAwaited(battle, teamId);
    return isBots ? new Refusal('not-your-turn', `${String(teamId)} is played by the bot`) : undefined;
  }
  if (battle.state.status === 'ended') {
    return new Refusal('battle-ended', 'the battle has ended, so there is no turn to play');
  }
  return isAwaited(battle, teamId) ? undefined : notYourTurn(battle.state);
}

export function notYourTurn(state: Battle['state']): Refusal {
  const teams = waitingFor(state).join(' and ');
  return new Refusal(
    'not-your-turn',
    state.waitingFor ? `the battle waits for ${teams}` : `it is the turn of ${teams}`,
  );
}
