import { Module } from '@nestjs/common';
import { CqrsModule } from '@nestjs/cqrs';
import { BattlesModule } from '../battles/battles.module';
import { ContentModule } from '../content/content.module';
import { SimulationList } from './simulation-list';
import { SimulationQueue } from './simulation-queue';
import { SimulationRecords } from './simulation-records';
import { SimulationsController } from './simulations.controller';
import { StartSimulationHandler } from './start-simulation';

@Module({
  imports: [CqrsModule, BattlesModule, ContentModule],
  controllers: [SimulationsController],
  providers: [SimulationRecords, SimulationQueue, SimulationList, StartSimulationHandler],
  exports: [SimulationRecords],
})
export class SimulationsModule {}
