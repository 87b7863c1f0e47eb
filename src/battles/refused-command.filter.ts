import { Catch, Inject } from '@nestjs/common';
import type { Logger } from 'pino';
import type { HttpRequest } from '../http/exchange';
import type { Problem } from '../http/problem';
import { ProblemFilter } from '../http/problem.filter';
import { LOGGER } from '../injection';
import { RefusedCommands } from './commands/refused-commands';

/** Sees every refusal of a command, whether it came from a guard, the body's shape or the rules. */
@Catch()
export class RefusedCommandFilter extends ProblemFilter {
  constructor(
    @Inject(LOGGER) logger: Logger,
    private readonly refused: RefusedCommands,
  ) {
    super(logger);
  }

  protected override note(problem: Problem, error: unknown, request: HttpRequest): void {
    super.note(problem, error, request);
    if (problem.status < 500) this.refused.note(request.params.id, request.skaldCaller, problem.code);
  }
}
