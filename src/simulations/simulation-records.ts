import { Inject, Injectable } from '@nestjs/common';
import { simulationReportSchema } from '@skald/engine';
import type { EventStore } from '@skald/event-store';
import { z } from 'zod';
import { EVENT_STORE } from '../injection';
import { notFound } from '../requests/rejection';
import { gone, isMarker } from '../storage/markers';
import { readWhole } from '../storage/read-stream';
import { StreamQueue } from '../storage/stream-queue';

export const simulationSchema = z
  .object({
    simulationId: z.string(),
    status: z.enum(['queued', 'running', 'done', 'cancelled', 'failed']),
    runs: z.int(),
    completedRuns: z.int(),
    seed: z.string(),
    report: simulationReportSchema.optional(),
    error: z.string().optional().describe('Why it failed'),
  })
  .meta({ id: 'Simulation' });
export type Simulation = z.infer<typeof simulationSchema>;

/** Each event of a simulation's stream holds the fields that changed. */
export type Update = Partial<Omit<Simulation, 'simulationId'>>;

/** The server that has a simulation writes to its stream at least this often, so that others can tell it is alive. */
export const HEARTBEAT_MS = 10_000;
const SILENCE_MS = 3 * HEARTBEAT_MS;
const PREFIX = 'simulation-';

/** What its first event holds that is never served. */
export interface SimulationRequest {
  readonly fingerprint?: string | undefined;
  /** Those that its report will name. Skald 0.1.0 left it out. */
  readonly characterIds?: readonly string[];
}

export function simulationStream(simulationId: string): string {
  return PREFIX + simulationId;
}

export function simulationIdOf(stream: string): string | undefined {
  return stream.startsWith(PREFIX) ? stream.slice(PREFIX.length) : undefined;
}

export function isOver({ status }: Simulation): boolean {
  return status !== 'queued' && status !== 'running';
}

/** Simulations as the store has them, so that any server can answer for one, or cancel it. */
@Injectable()
export class SimulationRecords {
  private readonly queue = new StreamQueue();

  constructor(@Inject(EVENT_STORE) private readonly store: EventStore) {}

  create({ simulationId, ...fields }: Simulation, request: SimulationRequest): Promise<void> {
    const event = {
      type: 'SimulationRequested',
      data: JSON.stringify({ ...fields, at: Date.now(), ...request }),
    };
    return this.store.append(simulationStream(simulationId), 0, [event]);
  }

  async read(simulationId: string): Promise<Simulation> {
    const { simulation, at } = await this.fold(simulationId);
    if (isOver(simulation) || Date.now() - at < SILENCE_MS) return simulation;
    return this.update(simulationId, { status: 'failed', error: 'the server that had it stopped' });
  }

  /** Changes a simulation that is not over, and returns it as it then stands. */
  update(simulationId: string, update: Update): Promise<Simulation> {
    return this.queue.run(simulationId, async () => {
      const { simulation, version } = await this.fold(simulationId);
      if (isOver(simulation)) return simulation;
      const event = { type: 'SimulationUpdated', data: JSON.stringify({ ...update, at: Date.now() }) };
      await this.store.append(simulationStream(simulationId), version, [event]);
      return { ...simulation, ...update };
    });
  }

  private async fold(simulationId: string): Promise<{ simulation: Simulation; version: number; at: number }> {
    const events = await readWhole(this.store, simulationStream(simulationId));
    if (events.length === 0) throw notFound('simulation', simulationId);
    const marker = events.find(isMarker);
    if (marker) throw gone(marker);
    const folded = events.reduce<object>(
      (fields, { data }) => Object.assign(fields, JSON.parse(data) as object),
      { simulationId },
    );
    const { at, fingerprint, characterIds, ...simulation } = folded as Simulation &
      SimulationRequest & { at: number };
    // Skald 0.1.0 had no other version, and left it out.
    if (simulation.report && !Object.hasOwn(simulation.report, 'rulesVersion')) {
      simulation.report.rulesVersion = 1;
    }
    return { simulation, version: events.length, at };
  }
}
