import { Inject, Injectable } from '@nestjs/common';
import { isObject } from '@skald/engine';
import type { Logger } from 'pino';
import { RefusedCommands } from '../battles/commands/refused-commands';
import { logFailure, problemOf } from '../http/failures';
import type { Problem } from '../http/problem';
import { LOGGER, PURPOSE } from '../injection';
import type { Purpose } from '../injection';
import { Metrics } from '../operations/metrics';
import { recordRequest } from '../operations/request-record';
import type { Caller } from '../requests/caller';
import { clientFrameSchema } from './frames';

export interface Sender {
  /** Of the socket's handshake. */
  readonly reqId: string | undefined;
  readonly caller: Caller | undefined;
}

const TYPES = clientFrameSchema.options.map(({ shape }) => shape.type.value);

/** Leaves the same traces of a frame as there would be of a request. */
@Injectable()
export class FrameLog {
  constructor(
    @Inject(LOGGER) private readonly logger: Logger,
    @Inject(PURPOSE) private readonly purpose: Purpose,
    private readonly metrics: Metrics,
    private readonly refused: RefusedCommands,
  ) {}

  failed({ reqId, caller }: Sender, error: unknown): Problem {
    const problem = problemOf(error, caller, reqId);
    logFailure(this.logger, problem, error, reqId);
    return problem;
  }

  note({ reqId, caller }: Sender, frame: unknown, problem: Problem | undefined, ms: number): void {
    const fields = isObject(frame) ? frame : {};
    const route = TYPES.find((type) => type === fields.type) ?? 'unknown';
    const id = fields.battleId;
    const status = problem?.status ?? 200;
    if (route === 'command' && problem && status < 500) this.refused.note(id, caller, problem.code);
    // A host keeps its own request log.
    if (this.purpose !== 'server') return;
    recordRequest(this.logger, this.metrics, { reqId, method: 'FRAME', route, id, status, ms });
  }
}
