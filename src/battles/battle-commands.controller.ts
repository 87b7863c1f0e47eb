import { Post, UseFilters } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiOperation } from '@nestjs/swagger';
import { Allow } from '../access/allow';
import { Calling, IdempotencyKey, Routes } from '../access/routes';
import { COMMAND_BODY_LIMIT, TakesBody } from '../http/body';
import { Accepts, Replies } from '../http/documented';
import { CheckedBody, IdParam } from '../http/parameters';
import type { Caller } from '../requests/caller';
import type { Idempotency } from '../requests/idempotency';
import type { JsonText } from '../requests/json-text';
import { accepted } from '../requests/rejection';
import { textOfAnswer } from './commands/answers';
import { BattleCommandDto } from './commands/battle-command.dto';
import { CreateBattle } from './commands/create-battle';
import { CreateBattleDto, ForkBattleDto } from './commands/create-battle.dto';
import { ForkBattle } from './commands/fork-battle';
import { newTokenSchema, ReplaceToken, ReplaceTokenDto } from './commands/replace-token';
import type { NewToken } from './commands/replace-token';
import { SubmitCommand } from './commands/submit-command';
import { RefusedCommandFilter } from './refused-command.filter';

@Routes('v1/battles', 'Battles')
export class BattleCommandsController {
  constructor(private readonly bus: CommandBus) {}

  @Post()
  @ApiOperation({ summary: 'Start a battle' })
  @Accepts(CreateBattleDto, {
    scenario: { summary: 'A ready-made fight', value: { scenario: 'crypt-ambush' } },
    setup: {
      summary: 'A set-up of your own, with a turn timer',
      value: {
        ruleset: 'tactics',
        setup: {
          teams: [
            { id: 'heroes', members: [{ id: 'ayla', classId: 'mage' }] },
            { id: 'goblins', controller: 'bot', members: [{ monsterId: 'goblin' }] },
          ],
        },
        turnTimeoutSeconds: 60,
        metadata: { match: '42' },
      },
    },
    practice: {
      summary: 'A wargame that repeats roll for roll',
      value: { scenario: 'ford-patrol', seed: 'first', rulesVersion: 1 },
    },
  })
  @Replies(201, 'CreatedBattle', "The battle at its first client's turn, with its tokens")
  createBattle(
    @CheckedBody(CreateBattleDto) body: CreateBattleDto,
    @IdempotencyKey() key?: Idempotency,
  ): Promise<JsonText> {
    return this.bus.execute(new CreateBattle(body, key));
  }

  @Post(':id/commands')
  @Allow('seat', 'battle-in-path')
  @TakesBody({ limit: COMMAND_BODY_LIMIT })
  @UseFilters(RefusedCommandFilter)
  @ApiOperation({ summary: 'Send a command' })
  @Accepts('CommandRequest', {
    move: {
      summary: 'The first move of crypt-ambush',
      value: { type: 'move', actorId: 'ayla', to: { x: 2, y: 2 } },
    },
    auto: { summary: 'In any battle: the bot plays this turn', value: { type: 'auto', entropy: 'f3a91c07' } },
  })
  @Replies(
    200,
    'CommandAnswer',
    "The command's events, which are durable, and those of the bots' turns after it",
  )
  async sendCommand(
    @IdParam('battle') id: string,
    @CheckedBody(BattleCommandDto) body: BattleCommandDto,
    @Calling() caller: Caller,
    @IdempotencyKey() key?: Idempotency,
  ): Promise<JsonText> {
    return textOfAnswer(accepted(await this.bus.execute(new SubmitCommand(caller, id, body, key))));
  }

  @Post(':id/forks')
  @ApiOperation({ summary: 'Play on from an earlier version, in a new practice battle with fresh dice' })
  @Accepts(ForkBattleDto, { opening: { summary: 'From the opening', value: { version: 1 } } })
  @Replies(201, 'CreatedBattle', 'The fork')
  forkBattle(
    @IdParam('battle') id: string,
    @CheckedBody(ForkBattleDto) body: ForkBattleDto,
    @IdempotencyKey() key?: Idempotency,
  ): Promise<JsonText> {
    return this.bus.execute(new ForkBattle(id, body, key));
  }

  @Post(':id/tokens')
  @ApiOperation({ summary: "Replace a seat's or the spectators' token" })
  @Accepts(ReplaceTokenDto, {
    spectators: { summary: "The spectators' token", value: {} },
    seat: { summary: 'A seat of crypt-ambush', value: { teamId: 'heroes' } },
  })
  @Replies(201, newTokenSchema, 'The new token. The old one is revoked')
  replaceToken(
    @IdParam('battle') id: string,
    @CheckedBody(ReplaceTokenDto) body: ReplaceTokenDto,
    @IdempotencyKey() key?: Idempotency,
  ): Promise<NewToken> {
    return this.bus.execute(new ReplaceToken(id, body.teamId, key));
  }
}
