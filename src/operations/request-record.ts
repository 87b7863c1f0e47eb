import type { Logger } from 'pino';
import { loggableId } from '../uuid';
import type { Metrics } from './metrics';

export interface AnsweredRequest {
  readonly reqId: string | undefined;
  readonly method: string;
  readonly route: string;
  /** Of what it was about, as the caller gave it. */
  readonly id: unknown;
  readonly status: number;
  readonly ms: number;
}

/** One line and one measurement, for a request or a socket's frame. Neither holds a query, a header or a body, where tokens travel. */
export function recordRequest(
  logger: Logger,
  metrics: Metrics,
  { reqId, method, route, id, status, ms }: AnsweredRequest,
): void {
  metrics.requests.observe({ method, route, status }, ms / 1000);
  const line = { reqId, method, route, id: loggableId(id), status, ms: Math.round(ms * 10) / 10 };
  logger[route.startsWith('/health') ? 'debug' : 'info'](line, 'request');
}
