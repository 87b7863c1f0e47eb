import { Command, CommandHandler } from '@nestjs/cqrs';
import type { ICommandHandler } from '@nestjs/cqrs';
import type { Caller } from '../../requests/caller';
import type { Idempotency } from '../../requests/idempotency';
import type { Rejection } from '../../requests/rejection';
import type { Answer } from './answers';
import type { BattleCommandDto } from './battle-command.dto';
import { BattleService } from './battle.service';
import type { Submission } from './battle.service';

export class SubmitCommand extends Command<Answer | Rejection> implements Submission {
  constructor(
    readonly caller: Caller,
    readonly battleId: string,
    readonly body: BattleCommandDto,
    readonly idempotency: Idempotency | undefined,
  ) {
    super();
  }
}

@CommandHandler(SubmitCommand)
export class SubmitCommandHandler implements ICommandHandler<SubmitCommand> {
  constructor(private readonly battles: BattleService) {}

  execute(submission: SubmitCommand): Promise<Answer | Rejection> {
    return this.battles.submit(submission);
  }
}
