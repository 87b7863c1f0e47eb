import { Delete, Get, Post } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiOperation } from '@nestjs/swagger';
import { z } from 'zod';
import { IdempotencyKey, Routes } from '../access/routes';
import { Accepts, Replies } from '../http/documented';
import { CheckedBody, IdParam } from '../http/parameters';
import type { Idempotency } from '../requests/idempotency';
import { SimulationQueue } from './simulation-queue';
import { isOver, SimulationRecords, simulationSchema } from './simulation-records';
import type { Simulation } from './simulation-records';
import { StartSimulation, StartSimulationDto } from './start-simulation';

const startedSchema = z.object({ simulationId: z.string() }).meta({ id: 'StartedSimulation' });

@Routes('v1/simulations', 'Analysis')
export class SimulationsController {
  constructor(
    private readonly bus: CommandBus,
    private readonly records: SimulationRecords,
    private readonly queue: SimulationQueue,
  ) {}

  @Post()
  @ApiOperation({ summary: 'Let the bots play a scenario, a set-up or a position many times' })
  @Accepts(StartSimulationDto, {
    scenario: { summary: 'A ready-made fight', value: { scenario: 'goblin-raid', runs: 100, seed: 'first' } },
  })
  @Replies(202, startedSchema, 'It is queued')
  startSimulation(
    @CheckedBody(StartSimulationDto) body: StartSimulationDto,
    @IdempotencyKey() key?: Idempotency,
  ): Promise<{ simulationId: string }> {
    return this.bus.execute(new StartSimulation(body, key));
  }

  @Get(':id')
  @ApiOperation({ summary: "Read a simulation's progress, and at the end its report" })
  @Replies(200, simulationSchema, 'The simulation')
  async getSimulation(@IdParam('simulation') id: string): Promise<Simulation> {
    const stored = await this.records.read(id);
    return isOver(stored) ? stored : { ...stored, ...this.queue.progressOf(id) };
  }

  @Delete(':id')
  @ApiOperation({ summary: 'Cancel a simulation' })
  @Replies(200, simulationSchema, 'The simulation. One that was over already stays as it was')
  async cancelSimulation(@IdParam('simulation') id: string): Promise<Simulation> {
    const simulation = await this.records.update(id, { ...this.queue.progressOf(id), status: 'cancelled' });
    this.queue.stop(id);
    return simulation;
  }
}
