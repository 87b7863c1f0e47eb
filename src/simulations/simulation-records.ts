import { Inject, Injectable } from '@nestjs/common';
import type { EventStore, StoredEvent } from '@skald/event-store';
import { EVENT_STORE } from '../injection';
import { notFound, Rejection } from '../requests/rejection';
import { gone, isMarker } from '../storage/markers';
import { readWhole } from '../storage/read-stream';
import { StreamQueue } from '../storage/stream-queue';
import type { SimulatedSetup, Simulation } from './simulation-schemas';

/** Each event of a simulation's stream holds the fields that changed. */
export type Update = Partial<Omit<Simulation, 'simulationId' | 'createdAt'>>;

/** The server that has a simulation writes to its stream at least this often, so that others can tell it is alive. */
export const HEARTBEAT_MS = 10_000;
const SILENCE_MS = 3 * HEARTBEAT_MS;
const PREFIX = 'simulation-';
/** An event of its own, since it may hold megabytes that a poll has no need to parse or send. */
const SETUP_EVENT = 'SimulationSetUp';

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

export function isOver({ status }: Pick<Simulation, 'status'>): boolean {
  return status !== 'queued' && status !== 'running';
}

/** Simulations as the store has them, so that any server can answer for one, or cancel it. */
@Injectable()
export class SimulationRecords {
  private readonly queue = new StreamQueue();

  constructor(@Inject(EVENT_STORE) private readonly store: EventStore) {}

  create(
    { simulationId, ...fields }: Omit<Simulation, 'createdAt'>,
    request: SimulationRequest,
    setup: SimulatedSetup | undefined,
  ): Promise<void> {
    return this.store.append(simulationStream(simulationId), 0, [
      { type: 'SimulationRequested', data: JSON.stringify({ ...fields, at: Date.now(), ...request }) },
      ...(setup ? [{ type: SETUP_EVENT, data: JSON.stringify(setup) }] : []),
    ]);
  }

  /** As JSON text. */
  async setupOf(simulationId: string): Promise<string> {
    const stored = (await this.eventsOf(simulationId)).find(({ type }) => type === SETUP_EVENT);
    if (stored) return stored.data;
    const detail = `simulation ${simulationId} has no set-up: it began at a battle's position, or Skald 0.1.0 ran it`;
    throw new Rejection('not-found', 'setup-not-found', detail);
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

  private async eventsOf(simulationId: string): Promise<StoredEvent[]> {
    const events = await readWhole(this.store, simulationStream(simulationId));
    if (events.length === 0) throw notFound('simulation', simulationId);
    const marker = events.find(isMarker);
    if (marker) throw gone(marker);
    return events;
  }

  private async fold(simulationId: string): Promise<{ simulation: Simulation; version: number; at: number }> {
    const events = await this.eventsOf(simulationId);
    const changes = events.flatMap(({ type, data }) =>
      type === SETUP_EVENT ? [] : (JSON.parse(data) as { at: number }),
    );
    const folded = changes.reduce<object>((fields, change) => Object.assign(fields, change), {
      simulationId,
      createdAt: new Date(changes[0]?.at ?? 0).toISOString(),
    });
    const { at, fingerprint, characterIds, ...simulation } = folded as Simulation &
      SimulationRequest & { at: number };
    // Skald 0.1.0 had no other version, and left it out.
    if (simulation.report && !Object.hasOwn(simulation.report, 'rulesVersion')) {
      simulation.report.rulesVersion = 1;
    }
    return { simulation, version: events.length, at };
  }
}
