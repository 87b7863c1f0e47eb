import { Module } from '@nestjs/common';
import { CqrsModule } from '@nestjs/cqrs';
import { BattlesModule } from '../battles/battles.module';
import { ContentModule } from '../content/content.module';
import { ComputeOddsHandler } from './compute-odds';
import { OddsController } from './odds.controller';

@Module({
  imports: [CqrsModule, BattlesModule, ContentModule],
  controllers: [OddsController],
  providers: [ComputeOddsHandler],
})
export class OddsModule {}
