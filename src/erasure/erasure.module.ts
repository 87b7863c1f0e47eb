import { Module } from '@nestjs/common';
import { BattlesModule } from '../battles/battles.module';
import { SimulationsModule } from '../simulations/simulations.module';
import { BattleEraser } from './battle-eraser';
import { ErasureController } from './erasure.controller';
import { MentionsProjection } from './mentions.projection';
import { Traces } from './traces';

@Module({
  imports: [BattlesModule, SimulationsModule],
  controllers: [ErasureController],
  providers: [BattleEraser, Traces, MentionsProjection],
  exports: [Traces],
})
export class ErasureModule {}
