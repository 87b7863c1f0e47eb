import { Inject, Injectable } from '@nestjs/common';
import type { Logger } from 'pino';
import { LOGGER } from '../../injection';
import { Metrics } from '../../operations/metrics';
import type { Caller } from '../../requests/caller';
import { loggableId } from '../../uuid';

/** A refusal stores nothing, so the log and the metrics are the only trace of someone who keeps trying. */
@Injectable()
export class RefusedCommands {
  constructor(
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly metrics: Metrics,
  ) {}

  /** Neither the command nor the refusal's words are logged, since they may hold a secret or a name. */
  note(battleId: unknown, caller: Pick<Caller, 'role' | 'teamId'> | undefined, code: string): void {
    const sender = caller?.role === 'seat' ? 'team' : (caller?.role ?? 'unknown');
    this.metrics.refusedCommands.inc({ sender, code });
    const line = { battleId: loggableId(battleId), sender, teamId: caller?.teamId, code };
    this.logger.info(line, 'A command was refused');
  }
}
