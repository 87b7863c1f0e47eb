import { Delete, Get, Post } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiOperation } from '@nestjs/swagger';
import { z } from 'zod';
import { IdempotencyKey, Routes } from '../access/routes';
import { Accepts, Replies } from '../http/documented';
import { CheckedBody, CheckedQuery, IdParam, TakesNoQuery } from '../http/parameters';
import type { Idempotency } from '../requests/idempotency';
import type { JsonText } from '../requests/json-text';
import { ListSimulationsDto, SimulationList } from './simulation-list';
import { SimulationQueue } from './simulation-queue';
import { SimulationRecords } from './simulation-records';
import { simulatedSetupSchema, simulationPageSchema, simulationSchema } from './simulation-schemas';
import type { Simulation, SimulationPage } from './simulation-schemas';
import { StartSimulation, StartSimulationDto } from './start-simulation';

const startedSchema = z.object({ simulationId: z.string() }).meta({ id: 'StartedSimulation' });

@Routes('v1/simulations', 'Analysis')
export class SimulationsController {
  constructor(
    private readonly bus: CommandBus,
    private readonly records: SimulationRecords,
    private readonly queue: SimulationQueue,
    private readonly list: SimulationList,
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

  @Get()
  @ApiOperation({ summary: 'List the simulations, newest first' })
  @Replies(200, simulationPageSchema, 'A page of them')
  listSimulations(@CheckedQuery(ListSimulationsDto) query: ListSimulationsDto): Promise<SimulationPage> {
    return this.list.page(query);
  }

  @Get(':id')
  @ApiOperation({ summary: "Read a simulation's progress, and at the end its report" })
  @Replies(200, simulationSchema, 'The simulation')
  getSimulation(@IdParam('simulation') id: string): Promise<Simulation> {
    return this.queue.read(id);
  }

  @Get(':id/setup')
  @TakesNoQuery()
  @ApiOperation({ summary: 'Read the set-up that a simulation played' })
  @Replies(200, simulatedSetupSchema, 'What to create one of its runs from, or to simulate again')
  getSimulatedSetup(@IdParam('simulation') id: string): Promise<JsonText> {
    return this.records.setupOf(id);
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
