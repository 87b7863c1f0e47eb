import { Inject, Injectable } from '@nestjs/common';
import { z } from 'zod';
import { parseEnvelope } from '../battles/log/replay';
import { READ_MODELS } from '../injection';
import { Projects } from '../projections/projector';
import type { Batch, Projection } from '../projections/projector';
import { Cursor, PageLimit } from '../requests/fields';
import { idsOfKind, unlessGone } from '../storage/markers';
import type { Erased } from '../storage/markers';
import type { ReadModels, Tables } from '../storage/read-models';
import { insertRows } from '../storage/select-rows';
import { SimulationQueue } from './simulation-queue';
import { isOver, simulationIdOf } from './simulation-records';
import { simulationSummarySchema } from './simulation-schemas';
import type { SimulationPage, SimulationSummary } from './simulation-schemas';

const COLUMNS = { simulation_id: 'text', seq: 'bigint', listing: 'text', ending: 'text' } as const;

const requestedSchema = simulationSummarySchema
  .pick({ runs: true, seed: true, subject: true })
  .extend({ at: z.int().min(0).max(8.64e15) });
const updatedSchema = simulationSummarySchema
  .pick({ status: true, completedRuns: true, error: true, report: true })
  .partial({ completedRuns: true });

export class ListSimulationsDto {
  @Cursor(/^\d{1,15}$/)
  readonly cursor?: string;

  @PageLimit()
  readonly limit: number = 50;
}

/** A row for each simulation. */
@Injectable()
@Projects({ readsOthers: false })
export class SimulationList implements Projection {
  constructor(
    @Inject(READ_MODELS) private readonly db: ReadModels,
    private readonly queue: SimulationQueue,
  ) {}

  /** Newest first. */
  async page({ cursor, limit }: ListSimulationsDto): Promise<SimulationPage> {
    let query = this.db
      .selectFrom('simulations')
      .selectAll()
      .orderBy('seq', 'desc')
      .limit(limit + 1);
    if (cursor !== undefined) query = query.where('seq', '<', Number(cursor));
    const rows = await query.execute();
    const summaries = await Promise.all(rows.slice(0, limit).map((row) => this.summaryOf(row)));
    return {
      simulations: summaries.filter((summary) => summary !== undefined),
      next: rows.length > limit ? String(rows[limit - 1]?.seq) : null,
    };
  }

  async apply(db: ReadModels, { events }: Batch): Promise<void> {
    const rows: Tables['simulations'][] = [];
    const endings = new Map<string, string>();
    for (const { stream, type, data, sequence: seq } of events) {
      const id = simulationIdOf(stream);
      if (id === undefined) continue;
      if (type === 'SimulationRequested') {
        const requested = requestedSchema.safeParse(parseEnvelope(data)).data;
        if (!requested) continue;
        const { at, ...fields } = requested;
        const listing = JSON.stringify({ ...fields, createdAt: new Date(at).toISOString() });
        rows.push({ simulation_id: id, seq, listing, ending: null });
      } else if (type === 'SimulationUpdated') {
        const update = updatedSchema.safeParse(parseEnvelope(data)).data;
        // One that another server cancelled, or that fell silent, does not say how far it got.
        if (update?.completedRuns !== undefined && isOver(update)) endings.set(id, JSON.stringify(update));
      }
    }
    await insertRows(db, 'simulations', COLUMNS, rows);
    for (const [id, ending] of endings) {
      await db.updateTable('simulations').set({ ending }).where('simulation_id', '=', id).execute();
    }
  }

  async forget(db: ReadModels, erased: readonly Erased[]): Promise<void> {
    const ids = idsOfKind('simulation', erased);
    if (ids.length > 0) await db.deleteFrom('simulations').where('simulation_id', 'in', ids).execute();
  }

  /** Without an ending its own stream is read, which has its progress and tells if its server has stopped. */
  private async summaryOf(row: Tables['simulations']): Promise<SimulationSummary | undefined> {
    const { simulation_id: simulationId, listing, ending } = row;
    if (ending !== null) {
      return { simulationId, ...JSON.parse(listing), ...JSON.parse(ending) } as SimulationSummary;
    }
    const simulation = await this.queue.read(simulationId).catch(unlessGone);
    return simulation && simulationSummarySchema.parse(simulation);
  }
}
