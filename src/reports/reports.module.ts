import { Module } from '@nestjs/common';
import { BattlesModule } from '../battles/battles.module';
import { ContentModule } from '../content/content.module';
import { CountingProcess } from './counting.process';
import { CountsProjection } from './counts.projection';
import { Reports } from './reports';
import { ReportsController } from './reports.controller';

@Module({
  imports: [BattlesModule, ContentModule],
  controllers: [ReportsController],
  providers: [Reports, CountingProcess, CountsProjection],
})
export class ReportsModule {}
