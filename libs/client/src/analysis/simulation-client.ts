import { pause } from '../http/backoff';
import type { CallOptions, Transport } from '../http/transport';
import type { SimulatedSetup, Simulation, SimulationSummary } from './simulation-types';

export interface WaitOptions extends CallOptions {
  readonly onProgress?: (simulation: Simulation) => void;
  /** How often to ask. 250 ms by default. */
  readonly everyMs?: number;
}

export function isOver({ status }: Simulation | SimulationSummary): boolean {
  return status !== 'queued' && status !== 'running';
}

/** The routes of one simulation. */
export class SimulationClient {
  /** @internal */
  constructor(
    private readonly transport: Transport,
    readonly id: string,
  ) {}

  get(options?: CallOptions): Promise<Simulation> {
    return this.transport.get(['simulations', this.id], {}, options);
  }

  /** What it played, to create one of its runs from. One of a position has none. */
  setup(options?: CallOptions): Promise<SimulatedSetup> {
    return this.transport.get(['simulations', this.id, 'setup'], {}, options);
  }

  cancel({ signal }: CallOptions = {}): Promise<Simulation> {
    return this.transport.json({ method: 'DELETE', path: ['simulations', this.id], signal });
  }

  /** The simulation once it is done, cancelled or failed. */
  async wait({ onProgress, everyMs = 250, signal }: WaitOptions = {}): Promise<Simulation> {
    for (;;) {
      const simulation = await this.get({ signal });
      onProgress?.(simulation);
      if (isOver(simulation)) return simulation;
      await pause(everyMs, signal);
    }
  }
}
