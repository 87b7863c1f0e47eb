import { Injectable } from '@nestjs/common';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';

@Injectable()
export class Metrics {
  readonly registry = new Registry();

  readonly commands = this.counter('skald_commands_total', "Clients' battle commands that were stored", [
    'ruleset',
    'type',
  ]);
  readonly refusedCommands = this.counter(
    'skald_refused_commands_total',
    'Battle commands that were refused',
    ['sender', 'code'],
  );
  readonly webhookTries = this.counter('skald_webhook_tries_total', 'Tries at delivering an event', [
    'outcome',
  ]);
  readonly serverTurns = this.counter('skald_server_turns_total', 'Turns played for a bot or by the timer', [
    'ruleset',
    'sender',
  ]);
  readonly conflicts = this.counter(
    'skald_conflicts_total',
    'Commands refused for their expected version, and appends that lost to another server',
    ['kind'],
  );

  readonly requests = new Histogram({
    name: 'skald_request_duration_seconds',
    help: 'Time to answer a request',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10],
    registers: [this.registry],
  });

  gauge(name: string, help: string, read: () => number): void {
    const gauge: Gauge = new Gauge({ name, help, registers: [], collect: () => gauge.set(read()) });
    this.registry.registerMetric(gauge);
  }

  private counter<Label extends string>(name: string, help: string, labelNames: Label[]): Counter<Label> {
    return new Counter({ name, help, labelNames, registers: [this.registry] });
  }
}
