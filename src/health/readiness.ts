import { setTimeout as sleep } from 'node:timers/promises';
import { Inject, Injectable } from '@nestjs/common';
import type { EventStore } from '@skald/event-store';
import type { Logger } from 'pino';
import { Gauge } from 'prom-client';
import { EVENT_STORE, LOGGER } from '../injection';
import { Metrics } from '../operations/metrics';
import { Projector } from '../projections/projector';
import { Rejection } from '../requests/rejection';
import { SharedCheck } from './shared-check';

/** In the order in which they are reported, since one that fails makes the later ones fail too. */
const ABILITIES = [
  { name: 'read', code: 'store-unavailable', failure: 'the store cannot be read' },
  { name: 'write', code: 'store-unwritable', failure: 'the store cannot be written' },
  { name: 'project', code: 'projections-stalled', failure: 'the read models cannot be updated' },
] as const;

type Ability = (typeof ABILITIES)[number];

/** Anyone may ask, and a trial write takes the lock that every append needs. */
const WRITE_CHECK_KEPT_MS = 1000;
/** A scrape does not wait out the store's timeouts. The next one gets the result. */
const SCRAPE_PATIENCE_MS = 250;

/** Whether this server can do its work. Asking is what finds out, so it recovers without any other traffic. */
@Injectable()
export class Readiness {
  private readonly checks: readonly (Ability & { readonly check: SharedCheck })[];

  constructor(
    @Inject(EVENT_STORE) store: EventStore,
    @Inject(LOGGER) logger: Logger,
    projector: Projector,
    metrics: Metrics,
  ) {
    const tries = {
      read: () => store.head(),
      write: () => store.checkWritable?.(),
      project: () => projector.checkProgress(),
    };
    this.checks = ABILITIES.map((ability) => ({
      ...ability,
      check: new SharedCheck(tries[ability.name], ability.name === 'write' ? WRITE_CHECK_KEPT_MS : 0, (err) =>
        logger.error({ err }, `Not ready: ${ability.failure}`),
      ),
    }));

    const gauge: Gauge = new Gauge({
      name: 'skald_ready',
      help: 'Whether this server can read the store, write it, and update the read models',
      labelNames: ['check'],
      registers: [metrics.registry],
      collect: async () => {
        await Promise.race([this.refresh(), sleep(SCRAPE_PATIENCE_MS, undefined, { ref: false })]);
        for (const { name, check } of this.checks) {
          gauge.set({ check: name }, Number(check.cause === undefined));
        }
      },
    });
  }

  /** Throws a rejection that names the cause, unless the server is ready. */
  async require(): Promise<void> {
    await this.refresh();
    for (const { code, failure, check } of this.checks) {
      if (check.cause === undefined) continue;
      throw new Rejection('unavailable', code, `${failure}: ${check.cause}`, { retryAfterSeconds: 1 });
    }
  }

  private async refresh(): Promise<void> {
    await Promise.all(this.checks.map(({ check }) => check.refresh()));
  }
}
