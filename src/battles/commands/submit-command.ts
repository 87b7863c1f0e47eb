import { Command as BusCommand, CommandHandler } from '@nestjs/cqrs';
import type { ICommandHandler } from '@nestjs/cqrs';
import { abortSchema, isBotsTurn, suggestName, typeOfOption } from '@skald/engine';
import type { Command, Ruleset, SealedEvent } from '@skald/engine';
import { z } from 'zod';
import type { Caller } from '../../access/caller';
import type { Idempotency } from '../../http/idempotency';
import { accepted, forbidden, invalidField, Problem, shaped, versionConflict } from '../../http/problem';
import { Metrics } from '../../operations/metrics';
import type { LiveBattle } from '../live/live-battle';
import { LiveBattles } from '../live/live-battles';
import type { Cause } from '../log/record-steps';
import { isOverdue, ServerTurns } from '../turns/server-turns';
import { Answers } from './answers';
import type { Answer } from './answers';
import type { BattleCommandDto } from './battle-command.dto';

export const autoSchema = z
  .strictObject({ type: z.literal('auto') })
  .describe('The bot plays the rest of this turn.');

export class SubmitCommand extends BusCommand<Answer> {
  constructor(
    readonly battleId: string,
    readonly body: BattleCommandDto,
    readonly caller: Caller,
    readonly idempotency: Idempotency | undefined,
  ) {
    super();
  }
}

@CommandHandler(SubmitCommand)
export class SubmitCommandHandler implements ICommandHandler<SubmitCommand> {
  constructor(
    private readonly battles: LiveBattles,
    private readonly answers: Answers,
    private readonly turns: ServerTurns,
    private readonly metrics: Metrics,
  ) {}

  async execute(request: SubmitCommand): Promise<Answer> {
    const { battleId, idempotency } = request;
    const finish = await this.battles
      .change(battleId, async (live) => {
        const earlier = idempotency && (await live.versionOfKey(idempotency.keyHash));
        if (idempotency && earlier !== undefined) {
          return () => this.answers.repeat(battleId, earlier, idempotency);
        }
        const answer = await this.play(live, request);
        return () => this.answers.withBotTurns(battleId, answer);
      })
      .catch((error: unknown) => {
        if (error instanceof Problem && error.code === 'version-conflict') {
          this.metrics.conflicts.inc({ kind: 'expected-version' });
        }
        throw error;
      });
    // Outside `change`, so that other requests get their turn at the battle between the bots' turns.
    return finish();
  }

  private async play(live: LiveBattle, { body, caller, idempotency }: SubmitCommand): Promise<Answer> {
    const { battle } = live;
    const command = commandIn(live.ruleset, body);
    requireAuthority(live, caller, command);
    if (body.expectedVersion !== undefined && body.expectedVersion !== battle.version) {
      throw versionConflict(body.expectedVersion, battle.version);
    }
    if (command.type !== 'abort' && command.type !== 'concede') this.requireOpenTurn(live, caller, command);

    const cause: Cause = {
      ...(caller.role === 'seat' ? { sender: 'team', teamId: caller.teamId } : { sender: 'operator' }),
      entropy: body.entropy,
      idempotency,
    };
    const sealed: SealedEvent[] =
      command.type === 'auto'
        ? await live.playTurn({ ...cause, auto: true })
        : accepted(await live.execute(command, cause));
    this.metrics.commands.inc({ ruleset: battle.ruleset, type: command.type });
    const events = sealed.map(({ text }) => text);
    return { version: battle.version, hash: battle.hash, events, botsPending: isBotsTurn(battle) };
  }

  /** What the server, rather than the rules, knows about whose turn it is. */
  private requireOpenTurn({ battle, ruleset }: LiveBattle, caller: Caller, command: Command): void {
    const { status, activeTeamId } = battle.state;
    const isAuto = command.type === 'auto';
    if (isAuto && status === 'ended') {
      throw new Problem(422, 'battle-ended', 'the battle has ended, so there is no turn to play');
    }
    if (isAuto && caller.role === 'seat' && caller.teamId !== activeTeamId) {
      throw new Problem(422, 'not-your-turn', `it is the turn of ${String(activeTeamId)}`);
    }
    if (!isAuto && isBotsTurn(battle) && ruleset.teamOf(battle.state, command) === activeTeamId) {
      throw new Problem(422, 'not-your-turn', `${activeTeamId} is played by the bot`);
    }
    if (isOverdue(battle)) {
      this.turns.wake(battle.battleId);
      throw new Problem(
        422,
        'turn-expired',
        'the turn has passed its deadline, and the bot plays the rest of it',
      );
    }
  }
}

function commandIn({ schemas }: Ruleset, { type, others }: BattleCommandDto): Command {
  const body = { type, ...others };
  if (type === 'auto') return shaped(autoSchema, body);
  if (type === 'abort') return shaped(abortSchema, body);
  if (schemas.command.options.some((option) => typeOfOption(option) === type)) {
    return shaped(schemas.command, body);
  }
  const types = [...schemas.command.options.map(typeOfOption), 'auto', 'abort'];
  throw invalidField('type', `must be one of ${types.join(', ')}${suggestName(type, types)}`);
}

function requireAuthority({ battle, ruleset }: LiveBattle, caller: Caller, command: Command): void {
  if (caller.role !== 'seat' || command.type === 'auto') return;
  if (command.type === 'abort') throw forbidden('only the operator may abort a battle');
  // A command that acts for no team names something that does not exist, and the rules will say what.
  const teamId = ruleset.teamOf(battle.state, command) ?? caller.teamId;
  if (teamId !== caller.teamId) throw forbidden(`this token commands ${caller.teamId}, not ${teamId}`);
}
