import { Module } from '@nestjs/common';
import { BattlesModule } from '../battles/battles.module';
import { ContentModule } from '../content/content.module';
import { ComputeOddsHandler } from './compute-odds';
import { OddsController } from './odds.controller';

@Module({
  imports: [BattlesModule, ContentModule],
  controllers: [OddsController],
  providers: [ComputeOddsHandler],
})
export class OddsModule {}
